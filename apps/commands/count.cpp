#include <fmt/format.h>

#include <stdexcept>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/text.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "parallel/api/prefixes.hpp"
#include "parallel/api/tally.hpp"
#include "parallel/evidence/prefixes.hpp"
#include "parallel/run/classes.hpp"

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
  for (const int n : arguments.sizes) {
    if (arguments.by_prefix > n) {
      throw std::invalid_argument(
          fmt::format("--by-prefix must be at most N={}, not {}", n, *arguments.by_prefix));
    }
  }
}

ExitCode print_piece(const Arguments& arguments, std::uint64_t piece, Output& output) {
  const Request request(arguments.sizes.front(), arguments.options);
  if (request.engine.named() == nullptr)
    throw std::invalid_argument("--piece needs the --engine whose plan it is in");
  if (arguments.sizes.size() > 1 || arguments.by_prefix || arguments.options.unique ||
      !arguments.batch.checkpoint.empty() || arguments.format != "plain") {
    throw std::invalid_argument(
        "--piece takes one size, and no --by-prefix, --unique, --checkpoint or --format");
  }
  const Engine& usual = request.engine.planned(request.question, "pieces");
  if (!contains(request.engine.text(), "@") && find_plan(usual.name, 2) != nullptr)
    throw std::invalid_argument(
        fmt::format("--piece needs the plan's version, as the record gives it; for that of a new "
                    "count, write --engine {}",
                    usual.versioned_name()));
  const Scheme scheme(request.question.problem, *request.engine.named());
  const auto& plan = scheme.plan;
  const std::uint64_t last = arguments.last_piece.value_or(piece);
  if (last >= plan->pieces()) {
    throw std::invalid_argument(
        fmt::format("--piece must be from 0 to {}, not {}", plan->pieces() - 1, last));
  }
  check_counting(*scheme.engine, request.resources.simd, plan->size());
  for (; piece <= last; ++piece) {
    const Count value = value_of_piece(*plan, request.resources, static_cast<PieceId>(piece));
    output.print((arguments.last_piece ? fmt::format("{} ", piece) : "") + to_string(value));
  }
  return kDone;
}

ExitCode unfinished(const Report& report, std::size_t saved) {
  log::warn(
      fmt::format("{} is unfinished: {} of {} pieces are done; the same command goes on from here",
                  name_of(report), report.pieces_done, report.pieces));
  if (saved == 0) {
    log::warn("this run was too short to finish a piece, so it saved no work");
  }
  return kUnfinished;
}

/// Counts one size of a command, and prints it unless the printer is null. Adds to `saved`.
ExitCode count_size(const Executor& execute, const Arguments& arguments, const Ask& ask, int n,
                    CountPrinter* printer, std::size_t& saved) {
  const Batch& batch = arguments.batch;
  std::optional<Report> last;
  const auto keep = [&](std::span<const int> prefix, const Report& report) {
    if (report.count && printer != nullptr) printer->print(n, prefix, *report.count);
    if (!report.count) last = report;
    saved += report.pieces_saved;
  };
  {
    ProgressBar bar(arguments, fmt::format("N={}", n), arguments.by_prefix.has_value());
    Request request(n, bar.attach(arguments.options));
    request.ask = ask;
    if (arguments.by_prefix) {
      tally_by_prefix(execute, request, *arguments.by_prefix, batch, keep);
    } else {
      last = tally_with(execute, request, batch);
      saved += last->pieces_saved;
      if (last->count && !request.question.turn)
        check_published(request.question.problem, request.question.unique, *last->count,
                        "this count");
    }
  }
  if (!last) return kDone;
  if (last->pieces_done < last->pieces) return unfinished(*last, saved);
  if (!last->count) {
    log::info(
        fmt::format("shard {} of N={} is done", checkpoint::Shards::of_batch(batch).text(), n));
  } else if (printer != nullptr) {
    log::debug(fmt::format("N={} took {} by {}", n, readable_time(last->seconds), last->engine));
    printer->print(*last);
  }
  return kDone;
}

Ask ask_of(const Arguments& arguments) {
  Ask ask = Request(std::ranges::max(arguments.sizes), arguments.options).ask;
  ask.sizes = arguments.sizes, ask.several = arguments.several_sizes;
  ask.by_prefix = arguments.by_prefix.value_or(0), ask.format = arguments.format;
  return ask;
}

/// The commands that began a folder's counts, with the format or the engine that this one gives.
std::vector<Ask> asks_of_folder(const Arguments& arguments) {
  if (arguments.by_prefix || arguments.piece || arguments.options.unique || arguments.has_board() ||
      !arguments.options.symmetry.empty())
    throw std::invalid_argument("N is required, unless the checkpoint alone says what to count");
  std::vector<Ask> asks =
      asks_in(checkpoint::read_existing({arguments.batch.checkpoint}, Resources()).evidence());
  if (asks.empty())
    throw std::invalid_argument("N is required, since the checkpoint holds no count");
  const bool differ =
      std::ranges::count(asks, asks.front().format, &Ask::format) != std::ssize(asks);
  for (Ask& ask : asks) {
    if (arguments.format_given || differ) ask.format = arguments.format;
    if (arguments.engine_given) ask.engine = arguments.options.engine;
  }
  return asks;
}

ExitCode count_all(const Executor& execute, const Arguments& given, Output& output) {
  const bool resumes = given.sizes.empty();
  const std::vector<Ask> asks = resumes ? asks_of_folder(given) : std::vector{ask_of(given)};
  // A count that several commands have asked for is printed once, when all its plans have ended.
  const auto question_of = [](const Ask& ask, int n) {
    return std::tuple(Question(n, ask.applied_to({}, n)).problem, ask.by_prefix, ask.unique);
  };
  std::map<decltype(question_of({}, 0)), const Ask*> printed_by;
  for (const Ask& ask : asks) {
    for (const int n : ask.sizes) printed_by[question_of(ask, n)] = &ask;
  }
  Arguments own = given;
  CountPrinter printer(own, asks.size() > 1 && printed_by.size() > 1, output);
  for (std::size_t saved = 0; const Ask& ask : asks) {
    for (const int n : ask.sizes) {
      if (resumes) {
        own.options = ask.applied_to(given.options, n), own.format = ask.format,
        own.several_sizes = ask.several;
        own.by_prefix = ask.by_prefix == 0 ? std::nullopt : std::optional(ask.by_prefix);
      }
      CountPrinter::check(own, ask.sizes);
      const ExitCode code =
          count_size(execute, own, ask, n,
                     printed_by[question_of(ask, n)] == &ask ? &printer : nullptr, saved);
      if (code != kDone) return code;
    }
  }
  return kDone;
}

ExitCode run_count(const Executor& execute, const Arguments& given, Output& output) {
  const bool saves = !given.batch.checkpoint.empty();
  if (!saves) std::ignore = given.size();
  check_combination(given);
  if (given.piece && !given.sizes.empty()) return print_piece(given, *given.piece, output);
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
      .option("--shard", "I/K", "Do share I of K, or several as in 2-3,7/8",
              [&](Text text) { parse_shards(text, to.batch); })
      .time("--time-limit", "Save and stop by then, as in 90s, 30m or 12h", to.time_limit);
  line.memory().board().gpu();
}

}  // namespace nqueens::app
