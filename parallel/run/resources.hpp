// What a count runs on, and how it talks to its caller. None of this ever changes a number.
#pragma once

#include <nqueens/nqueens.hpp>

#include "core/gpu/device.hpp"
#include "core/lanes/simd.hpp"
#include "parallel/host/machine.hpp"

namespace nqueens {

/// How many threads feed each GPU by default.
inline constexpr int kFeeders = 8;

struct Resources {
  /// Throws std::invalid_argument if the options ask for something that this machine lacks.
  explicit Resources(const Options& options = {});

  /// Splits the resources into one part for each model of GPU.
  [[nodiscard]] std::vector<Resources> by_model() const;

  /// Returns the model of the GPUs, or an empty string if there is none or they differ.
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
