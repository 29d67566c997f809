// Any text is either refused in one line, or is a board with all its squares on it.
#include <nqueens/nqueens.hpp>

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "parallel/run/request.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream stream(std::string(data, data + size));
  nqueens::Position position;
  try {
    position = nqueens::read_position(stream);
  } catch (const std::invalid_argument& error) {
    if (std::string_view(error.what()).find('\n') != std::string_view::npos) std::abort();
    return 0;
  }
  const nqueens::Options options{
      .threads = 1, .queens = position.queens, .blocks = position.blocks};
  const nqueens::Problem problem = nqueens::Question(position.n, options).problem;
  if (nqueens::Problem::from_text(problem.text(), position.n) != problem) std::abort();
  return 0;
}
