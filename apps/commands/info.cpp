#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"

namespace nqueens::app {
namespace {

ExitCode run_info(const Arguments& arguments, Output& output) {
  const Machine here = machine();
  Json cards = Json::array();
  std::string of_gpus = "code is built in";
  std::string obstacle;
  try {
    for (const auto& device : gpu::devices()) {
      const bool usable = device->unusable.empty();
      cards.push_back({{"name", device->model},
                       {"memory", device->memory},
                       {"usable", usable},
                       {"id", device->id}});
      of_gpus += fmt::format("\n          {}, {}{}", device->name(), readable_bytes(device->memory),
                             usable ? "" : "; unusable: " + device->unusable);
    }
  } catch (const std::exception& cause) {
    obstacle = cause.what();
    of_gpus = gpu::is_built_in() ? of_gpus + ", but " + obstacle : obstacle;
  }
  if (arguments.format == "json") {
    const nlohmann::ordered_json object{{"version", version()},
                                        {"compiler", here.compiler},
                                        {"cpu", here.cpu},
                                        {"threads", here.threads},
                                        {"threads_reason", here.threads_reason},
                                        {"memory", here.memory},
                                        {"memory_reason", here.memory_reason},
                                        {"simd", here.simd},
                                        {"commit", or_null(here.commit)},
                                        {"gpu_built_in", gpu::is_built_in()},
                                        {"gpus", cards},
                                        {"gpu_reason", or_null(obstacle)}};
    output.print(object.dump());
  } else {
    output.print(
        fmt::format("version   {}\n"
                    "compiler  {}\n"
                    "cpu       {}\n"
                    "threads   {} ({})\n"
                    "memory    {} ({})\n"
                    "simd      {}\n"
                    "commit    {}\n"
                    "gpu       {}",
                    version(), here.compiler, here.cpu, here.threads, here.threads_reason,
                    readable_bytes(here.memory), here.memory_reason, fmt::join(here.simd, " "),
                    here.commit.empty() ? "unknown" : here.commit, of_gpus));
  }
  return kDone;
}

}  // namespace

void add_info(CommandLine& line) {
  line.add("info", "Describe this build and this machine",
           "nqueens info\nnqueens info --format json", run_info);
  line.format("plain, json");
}

}  // namespace nqueens::app
