// What a count runs on, and how it talks to its caller. None of this ever changes a number.
#pragma once

#include <nqueens/nqueens.hpp>

#include "core/gpu/device.hpp"
#include "core/lanes/simd.hpp"
#include "parallel/host/machine.hpp"

namespace nqueens {

/// By default, each GPU is fed by so many threads.
inline constexpr int kFeeders = 8;

struct Resources {
  /// Throws std::invalid_argument.
  explicit Resources(const Options& options = {});

  /// The same resources, parted by the model of their GPUs.
  [[nodiscard]] std::vector<Resources> by_model() const;

  /// Empty unless it has GPUs, all of one model.
  [[nodiscard]] std::string gpu_model() const;

  void warn(const std::string& text) const {
    if (warning) warning(text);
  }
  void warn(const std::exception& cause) const {
    if (concern) return concern(cause);
    warn(cause.what());
  }

  int threads;
  Simd simd;
  std::size_t memory;  ///< the cap that the caller gave, or 0
  std::stop_token stop;
  std::function<void(const Progress&)> progress;
  std::function<void(const std::string&)> warning;
  std::function<void(const std::exception&)> concern;
  std::vector<gpu::Device*> gpus;  ///< empty to count on the CPU
  std::size_t gpu_memory;          ///< as `memory`, for each GPU
};

}  // namespace nqueens
