#include "apps/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "apps/cli/log.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/remedies.hpp"
#include "apps/cli/text.hpp"

namespace nqueens::app {
namespace {

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(const Arguments& arguments, std::string label, bool streaming)
    : label_(std::move(label)) {
  if (arguments.progress) style_ = Style::kLines;
  if (!arguments.quiet && log::on_terminal() && !(streaming && Output::on_terminal())) {
    style_ = Style::kBar;
  }
}

Options ProgressBar::attach(Options options) {
  if (style_ != Style::kNone || !hint_.empty()) {
    options.progress = [this](const Progress& progress) { show(progress); };
  }
  options.warning = [this](const std::string& message) {
    erase();
    log::warn(message);
  };
  options.concern = [warn = options.warning](const std::exception& cause) { warn(explain(cause)); };
  return options;
}

void ProgressBar::show(const Progress& progress) {
  const double seconds = clock_.seconds();
  if (seconds < next_at_) return;
  if (!hint_.empty() && seconds + progress.seconds_left.value_or(0) > 3) {
    erase();
    log::info(std::exchange(hint_, ""));
  }
  const std::string done = fmt::format("{:.1f}%", 100 * progress.fraction);
  const std::string eta =
      "ETA " + (progress.seconds_left ? readable_time(*progress.seconds_left) : "unknown");
  std::string status = fmt::format("{}, {} elapsed, {}", done, readable_time(seconds), eta);
  if (style_ == Style::kBar) {
    if (label_.size() + status.size() + 2 > terminal_columns()) status = done + ", " + eta;
    draw(progress.fraction, status);
  }
  if (style_ == Style::kLines) {
    std::fputs(fmt::format("{}: {}\n", label_, status).c_str(), stderr);
    next_at_ = seconds + std::clamp(seconds / 2, 2.0, 300.0);
  }
}

void ProgressBar::draw(double fraction, const std::string& status) {
  constexpr int kWidest = 24, kNarrowest = 4;
  const int width =
      std::min(kWidest, static_cast<int>(terminal_columns() - label_.size() - status.size()) - 5);
  std::string line = label_ + " ";
  if (width >= kNarrowest) {
    line += fmt::format("[{:-<{}}] ", std::string(static_cast<std::size_t>(fraction * width), '#'),
                        width);
  }
  line += status;
  line.resize(std::min(std::max(line.size(), drawn_), terminal_columns() - 1), ' ');
  drawn_ = line.size();
  std::fputs(("\r" + line).c_str(), stderr);
}

void ProgressBar::erase() {
  if (drawn_ > 0) {
    std::fputs(("\r" + std::string(std::exchange(drawn_, 0), ' ') + "\r").c_str(), stderr);
  }
}

}  // namespace nqueens::app
