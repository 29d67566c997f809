// Any text either yields terms or is refused in one line.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "apps/readers/readers.hpp"
#include "core/text/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const bool unique : {false, true}) {
    std::istringstream stream(std::string(data, data + size));
    try {
      nqueens::LineReader input(stream, "fuzz", 1);
      const nqueens::app::readers::Wanted wanted{unique, size % 4 == 0 ? "2" : "",
                                                 size % 4 == 1 ? "{n} {}={count}" : ""};
      if (nqueens::app::readers::read_terms(input, wanted).terms.empty()) std::abort();
    } catch (const std::invalid_argument& error) {
      if (nqueens::contains(error.what(), "\n")) std::abort();
    }
  }
  return 0;
}
