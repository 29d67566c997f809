#include <fmt/format.h>

#include <stdexcept>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "apps/formats/text.hpp"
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
  // A piece's number must mean the same in every release, so the plan's version must not depend on
  // which one is the fastest.
  std::ignore = request.engine.planned(request.question, "pieces");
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
  log::warn(fmt::format(
      "N={} is unfinished: {} of {} pieces are done; the same command goes on from here", report.n,
      report.pieces_done, report.pieces));
  if (saved == 0) {
    log::warn("this run was too short to finish a piece, so it saved no work");
  }
  return kUnfinished;
}

ExitCode count_each(const Executor& execute, const Arguments& arguments, CountPrinter& printer) {
  const Batch& batch = arguments.batch;
  const Interruption interruption(!batch.checkpoint.empty(), arguments.time_limit);
  std::size_t saved = 0;
  for (const int n : arguments.sizes) {
    std::optional<Report> last;
    const auto keep = [&](std::span<const int> prefix, const Report& report) {
      if (report.count) printer.print(n, prefix, *report.count);
      if (!report.count) last = report;
      saved += report.pieces_saved;
    };
    {
      ProgressBar bar(arguments, fmt::format("N={}", n), arguments.by_prefix.has_value());
      Options options = bar.attach(arguments.options);
      options.stop = interruption.token();
      if (arguments.by_prefix) {
        tally_by_prefix(execute, Request(n, options), *arguments.by_prefix, batch, keep);
      } else {
        last = tally_with(execute, Request(n, options), batch);
        saved += last->pieces_saved;
      }
    }
    if (!last) continue;
    if (last->pieces_done < last->pieces) return unfinished(*last, saved);
    if (last->count) {
      log::debug(fmt::format("N={} took {} by {}", n, readable_time(last->seconds), last->engine));
      printer.print(*last);
    } else {
      log::info(
          fmt::format("shard {} of N={} is done", checkpoint::Shards::of_batch(batch).text(), n));
    }
  }
  return kDone;
}

}  // namespace

ExitCode count_with(const Executor& execute, const Arguments& arguments, Output& output) {
  check_combination(arguments);
  if (arguments.piece) return print_piece(arguments, *arguments.piece, output);
  CountPrinter printer(arguments, arguments.sizes, arguments.several_sizes, output);
  try {
    return count_each(execute, arguments, printer);
  } catch (const Stopped&) {
    log::warn(
        "stopped outside the search, with no unsaved work; the same command goes on from here");
    return kUnfinished;
  }
}

ExitCode run_count(const Arguments& arguments, Output& output) {
  return count_with(nullptr, arguments, output);
}

}  // namespace nqueens::app
