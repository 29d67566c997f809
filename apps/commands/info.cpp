#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "apps/commands/commands.hpp"
#include "apps/formats/text.hpp"

namespace nqueens::app {

ExitCode run_info(const Arguments& arguments, Output& output) {
  const Machine here = machine();
  if (arguments.format == "json") {
    output.print(nlohmann::ordered_json{{"version", version()},
                                        {"compiler", here.compiler},
                                        {"cpu", here.cpu},
                                        {"threads", here.threads},
                                        {"threads_reason", here.threads_reason},
                                        {"memory", here.memory},
                                        {"memory_reason", here.memory_reason},
                                        {"simd", here.simd},
                                        {"commit", or_null(here.commit)}}
                     .dump());
  } else {
    output.print(
        fmt::format("version   {}\n"
                    "compiler  {}\n"
                    "cpu       {}\n"
                    "threads   {} ({})\n"
                    "memory    {} ({})\n"
                    "simd      {}\n"
                    "commit    {}",
                    version(), here.compiler, here.cpu, here.threads, here.threads_reason,
                    readable_bytes(here.memory), here.memory_reason, fmt::join(here.simd, " "),
                    here.commit.empty() ? "unknown" : here.commit));
  }
  return kDone;
}

}  // namespace nqueens::app
