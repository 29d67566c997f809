#include "apps/cli/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "apps/cli/text.hpp"

namespace nqueens::app::log {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    const auto colour =
        environment("NO_COLOR").empty() ? spdlog::color_mode::automatic : spdlog::color_mode::never;
    spdlog::logger made("nqueens", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(colour));
    made.set_pattern("%n: %^%l%$: %v");
    return made;
  }();
  return instance;
}

}  // namespace

bool on_terminal() { return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb"; }

void configure(const Arguments& arguments) {
  auto level = on_terminal() || arguments.progress ? spdlog::level::info : spdlog::level::warn;
  if (arguments.verbose) level = spdlog::level::debug;
  if (arguments.quiet) level = spdlog::level::err;
  logger().set_level(level);
}

void debug(std::string_view message) { logger().debug(printable(message)); }
void info(std::string_view message) { logger().info(printable(message)); }
void notice(std::string_view message) {
  if (logger().should_log(spdlog::level::warn))
    std::fputs(("nqueens: " + printable(message) + "\n").c_str(), stderr);
}
void warn(std::string_view message) { logger().warn(printable(message)); }
void error(std::string_view message) { logger().error(printable(message)); }

}  // namespace nqueens::app::log
