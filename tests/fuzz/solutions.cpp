// Any text is either refused in one line, or has each of its solutions accounted for.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "apps/solutions/checker.hpp"
#include "core/text/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::optional<nqueens::Problem>& problem :
       {std::optional<nqueens::Problem>(), {1}, {5}}) {
    std::istringstream stream(std::string(data, data + size));
    try {
      const auto found = nqueens::app::solutions::check(stream, "fuzz", problem, size % 2 == 0);
      if (found.read != found.valid + found.invalid + found.repeated) std::abort();
      if (found.n == 5 && found.valid > 10) std::abort();
    } catch (const std::invalid_argument& error) {
      if (nqueens::contains(error.what(), "\n")) std::abort();
    }
  }
  return 0;
}
