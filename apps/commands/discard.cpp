#include <fmt/format.h>

#include "apps/cli/remedies.hpp"
#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"
#include "parallel/api/checkpoints.hpp"

namespace nqueens::app {
namespace {

struct DiscardArguments : Arguments {
  std::string file, host;
};

ExitCode run_discard(const DiscardArguments& arguments, Output& output) {
  if (arguments.paths.size() > 1) throw std::invalid_argument("discard takes one folder");
  if (arguments.file.empty() && arguments.host.empty())
    throw std::invalid_argument("discard needs --file ID or --host NAME");
  Unwanted unwanted{arguments.file, arguments.host};
  if (arguments.piece) {
    constexpr std::uint64_t kBeyondAnyPlan = 1'000'000'000;
    unwanted.pieces = {std::min(*arguments.piece, kBeyondAnyPlan),
                       std::min(arguments.last_piece.value_or(*arguments.piece), kBeyondAnyPlan)};
  }
  bool has_lost_work = false;
  for (const Discarded& one : discard(arguments.paths.front(), unwanted, arguments.options)) {
    output.print(printable(fmt::format("set aside {} piece(s) of the file {} (host {})", one.pieces,
                                       one.file, one.host)));
    has_lost_work = has_lost_work || !one.is_audit;
  }
  if (has_lost_work) output.print(kEarlierRecordsAreVoid);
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
