// Any text is either refused in one line, or has each of its solutions accounted for.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "apps/commands/list_check.hpp"
#include "core/text/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::optional<nqueens::Problem>& problem :
       {std::optional<nqueens::Problem>(), {1}, {5}}) {
    std::istringstream stream(std::string(data, data + size));
    try {
      nqueens::LineReader input(stream, "fuzz", 1);
      const nqueens::app::ListCheck found(input, problem, size % 2 == 0);
      if (found.faults.empty() != (found.invalid + found.repeated == 0)) std::abort();
      if (found.n == 5 && found.valid > 10) std::abort();
    } catch (const std::invalid_argument& error) {
      if (nqueens::contains(error.what(), "\n")) std::abort();
    }
  }
  return 0;
}
