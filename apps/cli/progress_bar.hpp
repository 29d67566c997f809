// Shows a long run's progress on standard error: a bar on a terminal, or with --progress, lines.
#pragma once

#include <string>

#include "apps/cli/arguments.hpp"
#include "core/basics/clock.hpp"

namespace nqueens::app {

class ProgressBar {
 public:
  /// `streaming` says that results are printed meanwhile, which a bar on their terminal would
  /// garble.
  ProgressBar(const Arguments& arguments, std::string label, bool streaming = false);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// Returns the options with callbacks that send their progress and warnings here.
  [[nodiscard]] Options attach(Options options);

  /// Logs the message once, if the run turns out to be long.
  void hint_when_long(std::string message) { hint_ = std::move(message); }

 private:
  enum class Style { kNone, kLines, kBar };

  void show(const Progress& progress);
  void draw(double fraction, const std::string& status);
  void erase();

  Style style_ = Style::kNone;
  std::string label_;
  std::string hint_;
  Stopwatch clock_;
  double next_at_ = 1;
  std::size_t drawn_ = 0;
};

}  // namespace nqueens::app
