#include "apps/cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <numeric>

#include "apps/cli/input.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/values.hpp"

namespace nqueens::app {
namespace {

using Words = std::vector<std::string>;

/// Returns how many letters must be added, removed or changed to turn one word into the other.
std::size_t edits_between(Text a, Text b) {
  // Entry i is the answer for the letters of `a` so far, and the first i letters of `b`.
  std::vector<std::size_t> edits(b.size() + 1);
  std::iota(edits.begin(), edits.end(), 0);
  for (const char letter : a) {
    const std::vector<std::size_t> before = edits;
    ++edits[0];
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::size_t by_change = before[i] + (letter == b[i] ? 0 : 1);
      edits[i + 1] = std::min({edits[i] + 1, before[i + 1] + 1, by_change});
    }
  }
  return edits.back();
}

/// Returns "; did you mean X?" if a name is close to the word, and otherwise just ";".
std::string suggestion(Text word, const Words& names) {
  const bool is_long = word.size() > 3;
  const auto distance = [&](Text name) {
    return is_long && name.starts_with(word) ? 1 : edits_between(word.substr(0, 40), name);
  };
  const std::string nearest = std::ranges::min(names, {}, distance);
  const std::size_t most_edits = nearest.size() / 3 + (is_long ? 1 : 0);
  return distance(nearest) <= most_edits ? "; did you mean " + nearest + "?" : ";";
}

bool has(const Words& words, Text word) { return std::ranges::count(words, word) > 0; }

/// Refuses the first option that the command lacks. CLI11 would not suggest a correction.
void check_option_names(const Words& words, const CLI::App& command) {
  Words known;
  for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
  for (const std::string& word : words) {
    if (word == "--") return;
    const std::string name = word.substr(0, word.find('='));
    if (!name.starts_with("--") || command.get_option_no_throw(name) != nullptr) continue;
    throw std::invalid_argument(
        fmt::format("{0} has no option {1}{2} see '{3} {0} --help'", command.get_name(),
                    in_quotes(name), suggestion(name, known), command.get_parent()->get_name()));
  }
}

/// Rewrites a path such as "[a]" as "./[a]", since CLI11 would take it for a list.
void protect_paths(Words& words, const CLI::App& command) {
  if (command.get_option_no_throw("PATH") == nullptr) return;
  bool is_value = false;
  for (std::string& word : words) {
    if (word.starts_with('[') && !is_value) word.insert(0, "./");
    const CLI::Option* const option =
        word.starts_with('-') ? command.get_option_no_throw(word) : nullptr;
    is_value = option != nullptr && option->get_expected_min() > 0;
  }
}

std::string with_examples(Text examples) {
  return "Examples:\n  " + replaced(examples, "\n", "\n  ");
}

void read_board(Arguments& arguments) {
  Input input(arguments.board, 1);
  const Position position = read_position(input.stream, input.lines.name());
  for (const int n : arguments.sizes) {
    if (n != position.n)
      throw std::invalid_argument(
          fmt::format("N is {}, but {} has a board of size {}", n, input.lines.name(), position.n));
  }
  if (arguments.sizes.empty()) arguments.sizes = {position.n};
  arguments.board_summary =
      fmt::format("{} has a board of size {}, with {} queen(s) and {} blocked square(s)",
                  input.lines.name(), position.n, position.queens.size(), position.blocks.size());
  std::ranges::copy(position.queens, std::back_inserter(arguments.options.queens));
  std::ranges::copy(position.blocks, std::back_inserter(arguments.options.blocks));
}

}  // namespace

struct CommandLine::Parser : CLI::App {
  using App::App;
};

CommandLine::CommandLine(Text program, Text examples, std::string usual)
    : app_(std::make_shared<Parser>("Counts and lists the solutions of the N-Queens puzzle.",
                                    program)),
      usual_(std::move(usual)) {
  app_->require_subcommand(1)->get_formatter()->column_width(24);
  app_->add_flag("--version")->description("Print the version and exit");
  app_->footer(with_examples(examples));
}

void CommandLine::start(Text name, Text summary, Text examples, Command command) {
  name_ = name;
  commands_[name] = std::move(command);
  app_->add_subcommand(name, summary)
      ->footer(with_examples(examples))
      ->get_help_ptr()
      ->group("General");
  group_ = "General";
  option("-j,--threads", "T", "Default: what the affinity mask and the cgroup allow",
         [&to = to()](Text text) {
           to.options.threads = static_cast<int>(parse_whole("--threads", text, 1, 1 << 20));
         });
  text("--simd", "NAME", "Force an instruction set that 'nqueens info' lists", to().options.simd);
  flag("--progress", "Report progress even when not on a terminal", to().progress);
  flag("-v,--verbose", "Log more", to().verbose);
  flag("-q,--quiet", "Log errors only", to().quiet);
  group_ = "Options";
}

CommandLine& CommandLine::repeatable(Text name, Text type, Text help,
                                     const std::function<void(Text)>& take) {
  const CLI::callback_t take_all = [take](const Words& texts) {
    std::ranges::for_each(texts, take);
    return true;
  };
  CLI::Option* const added = app_->get_subcommand(name_)->add_option(name, take_all, help);
  added->type_name(type)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group(group_);
  return *this;
}

CommandLine& CommandLine::option(Text name, Text type, Text help,
                                 const std::function<void(Text)>& take) {
  const std::string long_name = name.substr(name.find(',') + 1);
  const auto first = std::make_shared<std::string>();
  const auto take_once = [long_name, first, take](Text text) {
    if (text.empty()) throw std::invalid_argument(long_name + " must not be empty");
    if (first->empty()) {
      *first = text;
      take(text);
    } else if (text != *first) {
      throw std::invalid_argument(fmt::format("{} takes one value, but is given both {} and {}",
                                              long_name, in_quotes(*first), in_quotes(text)));
    }
  };
  return repeatable(name, type, help, take_once);
}

CommandLine& CommandLine::flag(Text name, Text help, bool& into) {
  app_->get_subcommand(name_)->add_flag(name, into, help)->group(group_);
  return *this;
}

CommandLine& CommandLine::sizes() {
  repeatable("N", "", "Sizes from 0 to 32, and ranges such as 12..16", [&to = to()](Text text) {
    to.several_sizes = !to.sizes.empty() || contains(text, "..");
    std::ranges::copy(parse_sizes(text), std::back_inserter(to.sizes));
  });
  app_->get_subcommand(name_)->get_option("N")->allow_extra_args();
  return *this;
}

CommandLine& CommandLine::paths(Text help) {
  repeatable("PATH", "", help, [&to = to()](Text text) { to.paths.emplace_back(text); });
  app_->get_subcommand(name_)->get_option("PATH")->allow_extra_args()->required();
  return *this;
}

// Options may come before the command, and the usual command may be left out.
bool CommandLine::put_command_first(Words& words) const {
  Words names;
  for (const auto& [name, command] : commands_) names.push_back(name);
  const bool starts_with_option = words.empty() || words[0].starts_with('-');
  const auto named = std::ranges::find_first_of(words, names);
  if (named != words.end() && (starts_with_option || named == words.begin())) {
    std::rotate(words.begin(), named, named + 1);
    return true;
  }
  if (starts_with_option && (has(words, "--help") || has(words, "-h"))) return false;
  if (usual_.empty()) {
    throw std::invalid_argument(
        fmt::format("{0} has one command, as in: {0} {1} 20", app_->get_name(), name_));
  }
  if (!starts_with_option && is_letter(words[0][0])) {
    throw std::invalid_argument(
        fmt::format("unknown command {}{} give N from 0 to 32, or one of {}", in_quotes(words[0]),
                    suggestion(words[0], names), fmt::join(names, ", ")));
  }
  words.insert(words.begin(), usual_);
  return true;
}

Arguments& CommandLine::parse(Words words) {
  // With no words and no terminal, the size comes from standard input.
  const bool wants_help = words.empty() ? isatty(STDIN_FILENO) != 0 : words[0] == "help";
  if (wants_help) {
    words.emplace_back("--help");
    std::erase(words, "help");
  }
  if (has(words, "--version")) {
    help_ = app_->get_name() + " " + version() + "\n";
    return to();
  }
  if (!put_command_first(words)) {
    help_ = app_->help();
    return to();
  }
  name_ = words[0];
  const CLI::App& command = *app_->get_subcommand(name_);
  check_option_names(words, command);
  protect_paths(words, command);
  try {
    app_->parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    help_ = app_->help();
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(error.what() +
                                fmt::format("; see '{} {} --help'", app_->get_name(), name_));
  }
  return to();
}

ExitCode CommandLine::run(Output& output) {
  if (!help_.empty()) {
    output.write(help_);
    return kDone;
  }
  Arguments& arguments = to();
  log::configure(arguments);
  if (!arguments.board.empty()) read_board(arguments);
  if (arguments.options.gpu_memory != 0 && !arguments.options.gpu)
    throw std::invalid_argument("--gpu-memory needs --gpu");
  // Whatever is wrong with any size is said before the first result.
  for (const int n : arguments.sizes) ask_of(n, arguments.options);
  ask_of(kMaxSize, arguments.options);
  const Setup setup = setup_of(arguments.options);
  const std::string attack = attack_among(arguments.options.queens, arguments.options.prefix);
  if (!attack.empty())
    log::warn("the queens at " + attack +
              " (row,column) attack each other, so there is no solution");
  log::debug(
      fmt::format("version {}, {} thread(s), {}", version(), setup.threads, name_of(setup.simd)));
  return commands_.at(name_).run(output);
}

}  // namespace nqueens::app
