// Any text either yields terms or is refused in one line.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "apps/terms/reader.hpp"
#include "core/text/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const bool unique : {false, true}) {
    std::istringstream stream(std::string(data, data + size));
    try {
      if (nqueens::app::terms::read(stream, "fuzz", unique, size % 4 == 0 ? "2" : "").terms.empty())
        std::abort();
    } catch (const std::invalid_argument& error) {
      if (nqueens::contains(error.what(), "\n")) std::abort();
    }
  }
  return 0;
}
