// What a count runs on, and how it talks to its caller. None of this ever changes a number.
#pragma once

#include <nqueens/nqueens.hpp>

#include <stdexcept>

#include "core/lanes/simd.hpp"
#include "parallel/host/machine.hpp"

namespace nqueens {

struct Resources {
  /// Throws std::invalid_argument.
  explicit Resources(const Options& options = {})
      : threads(options.threads == 0 ? usable_threads() : options.threads),
        simd(choose_simd(options.simd)),
        memory(options.memory),
        stop(options.stop),
        progress(options.progress),
        warning(options.warning) {
    if (threads < 0)
      throw std::invalid_argument(std::to_string(threads) + " threads is a negative number");
  }

  void warn(const std::string& text) const {
    if (warning) warning(text);
  }

  int threads;
  Simd simd;
  std::size_t memory;  ///< the cap that the caller gave, or 0
  std::stop_token stop;
  std::function<void(const Progress&)> progress;
  std::function<void(const std::string&)> warning;
};

}  // namespace nqueens
