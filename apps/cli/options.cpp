#include "apps/cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app {
namespace {

using Text = const std::string&;
using Texts = const std::vector<std::string>&;

constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kMostThreads = 1 << 20;

/// Declares one command. Every value arrives as text, and is converted by values.hpp.
class Declare {
 public:
  Declare(CLI::App& app, Arguments& arguments, Text name, const Command& command, Text summary,
          Text examples)
      : app_(app.add_subcommand(name, summary)), to_(arguments), command_(command) {
    app_->footer("Examples:\n" + examples);
    app_->callback([&to = to_, command] { to.command = command; });
    option("-j,--threads", "T", "Threads (default: what the affinity mask and the cgroup allow)",
           [&to = to_](Text text) {
             to.options.threads = static_cast<int>(parse_whole("--threads", text, 1, kMostThreads));
           });
    option("--simd", "NAME", "Force an instruction set that 'nqueens info' lists",
           [&to = to_](Text text) { to.options.simd = text; });
    app_->add_flag("--progress", to_.progress, "Report progress even when not on a terminal");
    app_->add_flag("-v,--verbose", to_.verbose, "Log more");
    app_->add_flag("-q,--quiet", to_.quiet, "Log errors only");
  }

  Declare& option(Text name, Text type, Text help, const std::function<void(Text)>& take) {
    const auto checked = [shown = name.substr(name.find(',') + 1), take](Texts texts) {
      for (Text text : texts) {
        if (text.empty()) throw std::invalid_argument(shown + " must not be empty");
        if (text == texts.front()) continue;
        throw std::invalid_argument(fmt::format("{} takes one value, but is given both {} and {}",
                                                shown, in_quotes(texts.front()), in_quotes(text)));
      }
      take(texts.front());
      return true;
    };
    app_->add_option(name, CLI::callback_t(checked), help)
        ->type_name(type)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return *this;
  }

  Declare& size() {
    option("N", "", "The board's size, 0 to 32",
           [&to = to_](Text text) { to.sizes = {parse_size(text)}; });
    return *this;
  }

  Declare& sizes() {
    const auto take = [&to = to_](Texts texts) {
      for (Text text : texts) std::ranges::copy(parse_sizes(text), std::back_inserter(to.sizes));
      to.several_sizes = texts.size() > 1 || contains(texts.at(0), "..");
    };
    app_->add_option_function<std::vector<std::string>>(
            "N", take, "Sizes from 0 to 32, and ranges such as 12..16")
        ->type_name("");
    return *this;
  }

  /// The command cannot run without N, or a board that gives it.
  Declare& size_required() {
    app_->callback([&to = to_, command = command_] {
      if (to.sizes.empty() && !to.board && to.batch.checkpoint.empty())
        throw CLI::RequiredError("N");
      to.command = command;
    });
    return *this;
  }

  Declare& paths(Text help = "Checkpoint folders or files, or published records") {
    const auto take = [&to = to_](Texts texts) { to.paths.assign(texts.begin(), texts.end()); };
    app_->add_option_function<std::vector<std::string>>("PATH", take, help)
        ->type_name("")
        ->required();
    return *this;
  }

  Declare& format(Text choices) {
    return option("--format", "NAME", choices + " (default: plain)",
                  [&to = to_, choices](Text text) {
                    const auto names = split(choices, ',');
                    if (std::ranges::none_of(
                            names, [&](std::string_view name) { return trimmed(name) == text; })) {
                      throw std::invalid_argument("unknown format " + in_quotes(text) +
                                                  "; choose from " + choices);
                    }
                    to.format = text, to.format_given = true;
                  });
  }

  /// Bash completion reads the names from the help.
  Declare& engine(unsigned abilities, Text usual = "auto") {
    const std::string help =
        fmt::format("auto, {} (default: {})", fmt::join(engine_names(abilities), ", "), usual);
    return option("--engine", "NAME", help, [&to = to_](Text text) {
      to.options.engine = text;
      to.engine_given = true;
    });
  }

  Declare& engines() {
    app_->add_option("--engine", to_.engines,
                     fmt::format("{} (default: those that are quick)",
                                 fmt::join(engine_names(kAnything), ", ")))
        ->type_name("NAME,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    return *this;
  }

  Declare& squares(Text name, Text help, std::vector<std::pair<int, int>>& into) {
    const auto take = [name, &into](Texts texts) {
      for (Text text : texts) into.push_back(parse_square(name, text));
    };
    app_->add_option_function<std::vector<std::string>>(name, take, help)
        ->type_name("R,C")
        ->allow_extra_args(false);
    return *this;
  }

  /// What is counted.
  Declare& problem() {
    return option("--prefix", "C1,C2,...", "Only solutions that start with these columns",
                  [&to = to_](Text text) { to.options.prefix = parse_prefix(text); })
        .squares("--queen", "A queen stands in row R, column C; repeatable", to_.options.queens)
        .squares("--block", "No queen may stand there; repeatable", to_.options.blocks)
        .option("--board", "FILE",
                "A grid of . Q and *, or - for standard input; N may be left out",
                [&to = to_](Text text) { to.board = text; });
  }

  /// One count of a folder.
  Declare& only_size() {
    return option("--size", "N",
                  "Only the count of this size, on the board that the next options give",
                  [&to = to_](Text text) { to.only_size = parse_size(text); })
        .problem();
  }

  Declare& by_prefix(Text help) {
    return option("--by-prefix", "D", help, [&to = to_](Text text) {
      to.by_prefix = static_cast<int>(parse_whole("--by-prefix", text, 1, kMaxSize));
    });
  }

  Declare& limit(Text name, Text help) {
    return option(name, "K", help,
                  [&to = to_, name](Text text) { to.limit = parse_whole(name, text, 0, kAny); });
  }

  Declare& piece(Text help) {
    return option("--piece", "K", help, [&to = to_](Text text) {
      const std::size_t dots = text.find("..");
      to.piece = parse_whole("--piece", text.substr(0, dots), 0, kAny);
      if (dots != std::string::npos)
        to.last_piece = parse_whole("the end of --piece " + in_quotes(text), text.substr(dots + 2),
                                    *to.piece, kAny);
    });
  }

  Declare& flag(Text name, bool& value, Text help) {
    app_->add_flag(name, value, help);
    return *this;
  }

  Declare& unique() {
    app_->add_flag("--unique", to_.options.unique,
                   "One solution for each class under rotation and reflection");
    return *this;
  }

  Declare& time_limit(Text help) {
    return option("--time-limit", "TIME", help,
                  [&to = to_](Text text) { to.time_limit = parse_duration(text); });
  }

  Declare& memory() {
    return option("--memory", "SIZE",
                  "A cap on the process, such as 512M or 8G (default: half of what is allowed)",
                  [&to = to_](Text text) { to.options.memory = parse_memory(text); });
  }

  Declare& gpu() {
    return flag("--gpu", to_.options.gpu, "Count on every visible GPU; --threads then feed them")
        .option(
            "--gpu-memory", "SIZE", "A cap for each GPU (default: most of what is free)",
            [&to = to_](Text text) { to.options.gpu_memory = parse_memory(text, "--gpu-memory"); });
  }

 private:
  CLI::App* app_;
  Arguments& to_;
  Command command_;
};

}  // namespace

void declare_count(CLI::App& app, Arguments& to) {
  Declare(app, to, "count", run_count, "Count the solutions",
          "  nqueens count 18\n"
          "  nqueens count 8 10 12..16 --format csv\n"
          "  nqueens count 14 --by-prefix 2\n"
          "  nqueens count 8 --queen 4,2 --block 1,1\n"
          "  nqueens count 23 --checkpoint q23 --shard 3/64 --time-limit 12h")
      .sizes()
      .size_required()
      .format("plain, bfile, csv, json")
      .engine(kAnything)
      .problem()
      .by_prefix("A line for each placement of the first D rows")
      .option("--symmetry", "TURN", "Only solutions unchanged by a half-turn or a quarter-turn",
              [&](Text text) { to.options.symmetry = text; })
      .unique()
      .piece("The value of a piece of the plan of --engine, from 0; or a range, as in 5..8")
      .option("--checkpoint", "DIR",
              "Receipt finished work in DIR, share it with other runs, and go on from it; N may "
              "then be left out",
              [&](Text text) { to.batch.checkpoint = text; })
      .option("--shard", "I/K", "Do share I of K, or several as in 2-3,7/8; needs --checkpoint",
              [&](Text text) { parse_shards(text, to.batch); })
      .time_limit("Stop by then with exit 75, as in 90s, 30m, 12h; needs --checkpoint")
      .gpu()
      .memory();
}

void declare_all(CLI::App& app, Arguments& to) {
  Declare(app, to, "solve", run_solve,
          "Print the first solutions, then the total (the default command)",
          "  nqueens 13\n  nqueens solve 8 --first 5\n  echo 13 | nqueens")
      .size()
      .limit("--first", "How many solutions to print (default: 3)")
      .engine(kAnything,
              fmt::format("{} up to N=17; then, and for a board, auto", main_engine().name))
      .gpu()
      .problem();
  Declare(
      app, to, "list", run_list, "Print every solution, in order",
      "  nqueens list 8 --format board\n  nqueens list 32 --limit 3\n  nqueens list 10 --unique")
      .size()
      .size_required()
      .limit("--limit", "Stop after K solutions")
      .format("plain, numbered, tutorial, board, json, svg")
      .engine(kList)
      .problem()
      .unique();
  declare_count(app, to);
  Declare(app, to, "estimate", run_estimate,
          "Project the time and the result of a count from a sample",
          "  nqueens estimate 24\n  nqueens estimate 27 --threads 128 --time-limit 5m")
      .size()
      .size_required()
      .format("plain, json")
      .engine(kPlan)
      .problem()
      .by_prefix("All the placements of the first D rows together")
      .time_limit("How long to sample (default: 10s)")
      .gpu()
      .memory();
  Declare(app, to, "merge", run_merge, "Add up checkpoints",
          "  nqueens merge q23\n  nqueens merge site-a site-b --format json")
      .paths()
      .only_size()
      .format("plain, bfile, csv, json, pieces, report")
      .option("--sample", "TIME", "Add a sampled estimate to the report, as in 2m",
              [&](Text text) { to.sample_seconds = parse_duration(text, "--sample"); })
      .unique();
  Declare(app, to, "status", run_status, "Show how the counts in checkpoints are going",
          "  nqueens status q29\n  nqueens status q29 --watch")
      .paths()
      .only_size()
      .format("plain, json")
      .option("--stale", "TIME", "How long a silence means stalled (default: 90s)",
              [&](Text text) { to.stale_seconds = parse_duration(text, "--stale"); })
      .flag("--watch", to.watch, "Repeat every five seconds");
  Declare(app, to, "verify", run_verify, "Check the engines against each other and the OEIS",
          "  nqueens verify\n  nqueens verify 0..18 --unique\n  nqueens verify --against "
          "b000170.txt\n  ./my-solver 8 | nqueens verify --solutions -")
      .sizes()
      .format("plain, json")
      .engines()
      .gpu()
      .option("--against", "FILE", "Check the terms in FILE, or in standard input for -",
              [&](Text text) { to.against = text; })
      .option("--column", "NAME", "Take the terms from this column: a header, or a number from 1",
              [&](Text text) { to.column = text; })
      .option("--pattern", "TEXT", "Take a term wherever this matches, as in 'N={n}: {count}'",
              [&](Text text) { to.pattern = text; })
      .option("--solutions", "FILE",
              "Check the list of solutions in FILE, or in standard input for -",
              [&](Text text) { to.solutions = text; })
      .flag("--partial", to.partial, "The list may lack some solutions")
      .problem()
      .option("--sample", "TIME", "Judge each size from 19 up by a sample this long, as in 2m",
              [&](Text text) { to.sample_seconds = parse_duration(text, "--sample"); })
      .unique();
  Declare(app, to, "audit", run_audit,
          "Recompute a sample of a checkpoint by an independent method",
          "  nqueens audit q23\n  nqueens audit q23 --sample 100 --seed 7 --time-limit 1h")
      .paths()
      .only_size()
      .option("--sample", "K|TIME",
              "How many pieces (default: 16), or as many as a time such as 5m allows",
              [&](Text text) {
                if (std::isalpha(static_cast<unsigned char>(text.back())) != 0)
                  to.sample_seconds = parse_duration(text, "--sample");
                to.sample = to.sample_seconds ? kAny : parse_whole("--sample", text, 1, kAny);
              })
      .option("--seed", "S", "Picks the pieces (default: random)",
              [&](Text text) { to.seed = parse_whole("--seed", text, 0, kAny); })
      .piece("Only this piece, or a range, as in 5..8")
      .option("--host", "NAME", "Only the pieces that this host recorded",
              [&](Text text) { to.host = text; })
      .option("--save", "DIR", "Keep the results in DIR, and choose pieces that it lacks",
              [&](Text text) { to.save = text; })
      .memory()
      .format("plain, json")
      .time_limit("Stop by then, and report what was checked");
  Declare(app, to, "discard", run_discard, "Set a faulty machine's work aside, to be counted again",
          "  nqueens discard q23 --file 9f3c27d1a4b85e60\n  nqueens discard q23 --host node7")
      .paths("The checkpoint folder")
      .option("--file", "ID", "The work in this file, as audit and status name it",
              [&](Text text) { to.file = text; })
      .option("--host", "NAME", "All that this host has recorded so far",
              [&](Text text) { to.host = text; })
      .piece("Only this piece of it, or a range, as in 5..8");
  Declare(app, to, "bench", run_bench,
          "Score this machine on the work of a very large count, checking every value",
          "  nqueens bench\n  nqueens bench --sweep --size 28\n  nqueens bench --time-limit 12h")
      .option("--size", "N", "20, 24, 28 or 30 (default: 30)",
              [&](Text text) { to.sizes = {parse_size(text)}; })
      .flag("--sweep", to.sweep, "Try 1, 2, 4, ... threads and then all, and recommend options")
      .option("--min-score", "S", "Exit 3 if the score is lower",
              [&](Text text) { to.min_score = parse_score(text); })
      .time_limit("For each thread count (default: 20s); hours make it a burn-in")
      .gpu()
      .format("plain, json")
      .memory();
  Declare(app, to, "info", run_info, "Describe this build and this machine",
          "  nqueens info\n  nqueens info --format json")
      .format("plain, json");
}

}  // namespace nqueens::app
