#include "parallel/checkpoint/discard.hpp"

#include <fmt/format.h>

#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"

namespace nqueens::app {
namespace {

struct DiscardArguments : Arguments {
  std::string file, host;
};

ExitCode run_discard(const DiscardArguments& arguments, Output& output) {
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

}  // namespace

void add_discard(CommandLine& line) {
  auto& to = line.add<DiscardArguments>(
      "discard", "Set a faulty machine's work aside, to be counted again",
      "nqueens discard q23 --file 9f3c27d1a4b85e60\nnqueens discard q23 --host node7", run_discard);
  line.paths("The checkpoint folder")
      .text("--file", "ID", "The work in this file, as audit and status name it", to.file)
      .text("--host", "NAME", "All that this host has recorded so far", to.host)
      .piece("Only this piece of it, or a range, as in 5..8");
}

}  // namespace nqueens::app
