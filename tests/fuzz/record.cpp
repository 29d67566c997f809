// Any text is refused in one line, is passed over, or is a record whose counts are all complete.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "parallel/checkpoint/reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream stream(std::string(data, data + size));
  if (nqueens::contains(stream.str(), "\"crc\"")) return 0;  // a checkpoint file may be unfinished
  nqueens::checkpoint::Reader reader(nqueens::Resources(),
                                     [](const auto& problem) { return problem.size() <= 6; });
  try {
    reader.read(stream, "fuzz.csv");
  } catch (const std::invalid_argument& error) {
    if (nqueens::contains(error.what(), "\n")) std::abort();
    return 0;
  }
  for (const auto* account : reader.evidence().accounts()) {
    if (!account->complete() || account->confirmed().either != 0) std::abort();
  }
  return 0;
}
