#include "parallel/checkpoint/discard.hpp"

#include <fmt/format.h>

#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"

namespace nqueens::app {

ExitCode run_discard(const Arguments& arguments, Output& output) {
  if (arguments.paths.size() > 1) throw std::invalid_argument("discard takes one folder");
  if (arguments.file.empty() && arguments.host.empty())
    throw std::invalid_argument("discard needs --file ID or --host NAME");
  checkpoint::Discard wanted{arguments.file};
  if (arguments.piece) {
    const std::uint64_t most = wanted.last - 1;  // beyond any plan's pieces
    wanted.first = std::min(*arguments.piece, most);
    wanted.last = std::min(arguments.last_piece.value_or(*arguments.piece), most);
  }
  for (const auto& [file, host, pieces] :
       discard(arguments.paths.front(), wanted, arguments.host, Resources(arguments.options))) {
    output.print(printable(
        fmt::format("set aside {} piece(s) of the file {} (host {})", pieces, file, host)));
  }
  return kDone;
}

}  // namespace nqueens::app
