#include <fmt/format.h>

#include <stdexcept>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/text.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/counts.hpp"
#include "parallel/api/checkpoints.hpp"
#include "parallel/api/prefixes.hpp"
#include "parallel/api/tally.hpp"

namespace nqueens::app {
namespace {

void check_combination(const Arguments& arguments) {
  const bool checkpoint = !arguments.batch.checkpoint.empty();
  if (!checkpoint && arguments.batch.shards != 0) {
    throw std::invalid_argument("--shard needs --checkpoint DIR");
  }
  if (!checkpoint && arguments.time_limit) {
    throw std::invalid_argument("--time-limit needs --checkpoint DIR");
  }
  if (!checkpoint && arguments.confirm) {
    throw std::invalid_argument("--confirm needs the --checkpoint DIR of a finished count");
  }
  for (const int n : arguments.sizes) {
    if (arguments.by_prefix > n) {
      throw std::invalid_argument(
          fmt::format("--by-prefix must be at most N={}, not {}", n, *arguments.by_prefix));
    }
  }
}

ExitCode print_pieces(const Arguments& arguments, std::uint64_t first, Output& output) {
  const int n = arguments.sizes.front();
  const std::string engine = ask_of(n, arguments.options).engine;
  if (engine == "auto")
    throw std::invalid_argument("--piece needs the --engine whose plan it is in");
  const bool asks_more = arguments.sizes.size() > 1 || arguments.by_prefix ||
                         arguments.options.unique || !arguments.batch.checkpoint.empty();
  if (asks_more || arguments.format != "plain") {
    throw std::invalid_argument(
        "--piece takes one size, and no --by-prefix, --unique, --checkpoint or --format");
  }
  const Engine& usual = plan_for(n, arguments.options, "pieces");
  const bool has_versions = find_plan(usual.name, 2) != nullptr;
  if (has_versions && !contains(engine, "@")) {
    throw std::invalid_argument(
        "--piece needs the plan's version, as the record gives it; for that of a new count, write "
        "--engine " +
        usual.versioned_name());
  }
  const auto print = [&](PieceId piece, Count value) {
    output.print((arguments.last_piece ? fmt::format("{} ", piece) : "") + to_string(value));
  };
  for_each_piece_value(n, arguments.options, first, arguments.last_piece.value_or(first), print);
  return kDone;
}

ExitCode unfinished(const Report& report, std::size_t saved) {
  log::warn(
      fmt::format("{} is unfinished: {} of {} pieces are done; the same command goes on from here",
                  name_of(report), report.pieces_done, report.pieces));
  if (saved == 0) log::warn("this run was too short to finish a piece, so it saved no work");
  return kUnfinished;
}

/// Counts one size of a command, and prints it unless the printer is null. Adds to `saved`.
ExitCode count_size(const Executor& execute, const Arguments& arguments, const Ask& ask, int n,
                    CountPrinter* printer, std::size_t& saved) {
  const Batch& batch = arguments.batch;
  std::optional<Report> last;
  const auto take_prefix = [&](std::span<const int> prefix, const Report& report) {
    if (report.count && printer != nullptr) printer->print(n, prefix, *report.count);
    if (!report.count) last = report;
    saved += report.pieces_saved;
  };
  {
    ProgressBar bar(arguments, fmt::format("N={}", n), arguments.by_prefix.has_value());
    const Options options = bar.attach(arguments.options);
    if (arguments.by_prefix) {
      tally_by_prefix(ask, n, options, batch, execute, take_prefix);
    } else {
      last = tally_asked(ask, n, options, batch, execute);
      saved += last->pieces_saved;
    }
  }
  if (!last) return kDone;
  if (last->pieces_done < last->pieces) return unfinished(*last, saved);
  if (!last->count) {
    log::info(fmt::format("shard {} of N={} is done", Shards::of_batch(batch).text(), n));
  } else if (printer != nullptr) {
    log::debug(fmt::format("N={} took {} by {}", n, readable_time(last->seconds), last->engine));
    printer->print(*last);
  }
  return kDone;
}

/// Returns the command that the arguments give in full.
Begun stated_command(const Arguments& arguments) {
  Ask ask = ask_of(std::ranges::max(arguments.sizes), arguments.options);
  ask.sizes = arguments.sizes;
  ask.several = arguments.several_sizes;
  ask.by_prefix = arguments.by_prefix.value_or(0);
  ask.format = arguments.format;
  ask.confirm = arguments.confirm;
  return {ask, {}};
}

/// Returns the commands that began a folder's counts, changed by any options that this one gives.
std::vector<Begun> commands_of_folder(const Arguments& arguments) {
  const bool says_what_to_count = arguments.by_prefix || arguments.piece ||
                                  arguments.options.unique || arguments.has_board() ||
                                  !arguments.options.symmetry.empty();
  if (says_what_to_count)
    throw std::invalid_argument("N is required, unless the checkpoint alone says what to count");
  const std::vector<Begun> begun = Checkpoints({arguments.batch.checkpoint}, {}).begun();
  if (begun.empty())
    throw std::invalid_argument("N is required, since the checkpoint holds no count");
  const bool share_format = std::ranges::all_of(
      begun, [&](const Begun& one) { return one.ask.format == begun.front().ask.format; });

  std::vector<Begun> commands;
  for (auto [ask, shards] : begun) {
    if (arguments.format_given || !share_format) ask.format = arguments.format;
    if (arguments.engine_given || arguments.confirm) ask.engine = arguments.options.engine;
    // A --confirm with no --shard does every piece, so that its success means that the plans agree.
    if (arguments.confirm || arguments.batch.shards != 0) shards.clear();
    ask.confirm = ask.confirm || arguments.confirm;
    if (std::ranges::count(commands, ask, &Begun::ask) == 0) commands.push_back({ask, shards});
  }
  return commands;
}

/// Returns the arguments with which a folder's command counts one of its sizes.
Arguments arguments_to_resume(Arguments arguments, const Ask& ask, int n) {
  arguments.options = ask.applied_to(arguments.options, n);
  arguments.format = ask.format;
  arguments.several_sizes = ask.several;
  if (ask.by_prefix != 0) arguments.by_prefix = ask.by_prefix;
  return arguments;
}

std::vector<Batch> batches_of(const Begun& command, const Batch& given) {
  if (command.shards.empty()) return {given};
  std::vector<Batch> batches;
  for (const Shards& shards : command.shards) shards.apply_to(batches.emplace_back(given));
  return batches;
}

/// What one line of output answers: a problem, by prefixes or not, and for classes or not.
using Topic = std::tuple<Problem, int, bool>;

Topic topic_of(const Ask& ask, int n) {
  return {problem_of(n, ask.applied_to({}, n)), ask.by_prefix, ask.unique};
}

/// A count that several commands have asked for is printed once, by the last that can give it.
std::map<Topic, const Begun*> printers_of(const std::vector<Begun>& commands) {
  std::map<Topic, const Begun*> printers;
  for (const Begun& command : commands) {
    for (const int n : command.ask.sizes) {
      const Begun*& printer = printers[topic_of(command.ask, n)];
      if (printer == nullptr || command.shards.empty()) printer = &command;
    }
  }
  return printers;
}

ExitCode count_all(const Executor& execute, const Arguments& given, Output& output) {
  const bool resumes = given.sizes.empty();
  const std::vector<Begun> commands =
      resumes ? commands_of_folder(given) : std::vector{stated_command(given)};
  const std::map<Topic, const Begun*> printers = printers_of(commands);
  Arguments own = given;
  CountPrinter printer(own, commands.size() > 1 && printers.size() > 1, output);
  std::size_t saved = 0;
  for (const Begun& command : commands) {
    const Ask& ask = command.ask;
    for (const int n : ask.sizes) {
      if (resumes) own = arguments_to_resume(given, ask, n);
      CountPrinter::check(own, ask.sizes);
      const bool prints = printers.at(topic_of(ask, n)) == &command;
      for (const Batch& batch : batches_of(command, given.batch)) {
        own.batch = batch;
        const ExitCode code = count_size(execute, own, ask, n, prints ? &printer : nullptr, saved);
        if (code != kDone) return code;
      }
    }
  }
  return kDone;
}

ExitCode run_count(const Executor& execute, const Arguments& given, Output& output) {
  const bool saves = !given.batch.checkpoint.empty();
  if (!saves) std::ignore = given.size();
  check_combination(given);
  if (!given.board.empty()) log::notice(given.board_summary);
  if (given.piece && !given.sizes.empty()) return print_pieces(given, *given.piece, output);
  if (!saves) caution_if_long(given.sizes, given.options);
  const Interruption interruption(saves, given.time_limit);
  if (saves) Interruption::catch_broken_pipes();
  Arguments arguments = given;
  arguments.options.stop = interruption.token();
  try {
    return count_all(execute, arguments, output);
  } catch (const Stopped&) {
    log::warn(
        "stopped outside the search, with no unsaved work; the same command goes on from here");
    return kUnfinished;
  }
}

}  // namespace

void add_count(CommandLine& line, const Executor& execute) {
  auto& to = line.add(
      "count", "Count the solutions",
      "nqueens count 18\nnqueens count 8 10 12..16 --format csv\nnqueens count 14 --by-prefix 2\n"
      "nqueens count 8 --queen 4,2 --block 1,1\nnqueens count 23 --checkpoint q23 --shard 3/64 "
      "--time-limit 12h",
      std::bind_front(run_count, execute));
  line.sizes()
      .format("plain, bfile, csv, json")
      .engine(kAnything)
      .unique()
      .by_prefix("A line for each placement of the first D rows")
      .text("--symmetry", "TURN", "Only those that a half-turn or quarter-turn keeps",
            to.options.symmetry)
      .piece("The value of a piece of the plan of --engine, from 0;\nor of a range, as in 5..8")
      .option("--checkpoint", "DIR",
              "Save finished work in DIR, share it with other runs,\nand go on from it; N may then "
              "be left out",
              [&](Text text) { to.batch.checkpoint = text; })
      .flag("--confirm", "Count DIR's finished problem again, by an\nindependent plan", to.confirm)
      .option("--shard", "I/K", "Do share I of K, or several as in 2-3,7/8",
              [&](Text text) { parse_shards(text, to.batch); })
      .time("--time-limit", "Save and stop by then, as in 90s, 30m or 12h", to.time_limit);
  line.memory().board().gpu();
}

}  // namespace nqueens::app
