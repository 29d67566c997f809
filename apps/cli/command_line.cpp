#include "apps/cli/command_line.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "apps/cli/input.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/options.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app {
namespace {

using Text = const std::string&;

bool is_option(Text word) {
  return word.size() > 1 && word[0] == '-' &&
         std::isdigit(static_cast<unsigned char>(word[1])) == 0;
}

bool takes_next_word(const std::vector<CLI::App*>& commands, Text word) {
  return std::ranges::any_of(commands, [&](CLI::App* command) {
    const CLI::Option* const option = command->get_option_no_throw(word);
    return option != nullptr && option->get_expected_min() > 0;
  });
}

/// Options may come before the command, and `solve` may be left out.
void put_command_first(CLI::App& app, std::vector<std::string>& words, Program program) {
  const std::vector<CLI::App*> commands = app.get_subcommands([](CLI::App*) { return true; });
  auto word = words.begin();
  while (word != words.end() && is_option(*word)) {
    if (takes_next_word(commands, *word++) && word != words.end()) ++word;
  }
  if (word == words.end() &&
      std::ranges::any_of(words, [](Text w) { return w == "-h" || w == "--help"; })) {
    return;
  }
  std::string names;
  for (const CLI::App* command : commands) {
    if (word != words.end() && *word == command->get_name()) {
      return void(std::rotate(words.begin(), word, word + 1));
    }
    names += (names.empty() ? "" : ", ") + command->get_name();
  }
  if (program == Program::kMpi) {
    throw std::invalid_argument("nqueens-mpi has one command, as in: nqueens-mpi count 20");
  }
  if (word != words.end() && std::isalpha(static_cast<unsigned char>((*word)[0])) != 0) {
    throw std::invalid_argument("unknown command " + in_quotes(*word) +
                                "; give N from 0 to 32, or one of " + names);
  }
  words.insert(words.begin(), "solve");
}

/// CLI11 would take the path "[a]" for a list. The command is the first word.
void protect_paths(CLI::App& app, std::vector<std::string>& words) {
  if (is_option(words[0])) return;
  CLI::App* const command = app.get_subcommand(words[0]);
  if (command->get_option_no_throw("PATH") == nullptr) return;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (is_option(words[i]) && takes_next_word({command}, words[i])) {
      ++i;
    } else if (words[i].starts_with('[')) {
      words[i].insert(0, "./");
    }
  }
}

}  // namespace

void read_board(Arguments& arguments) {
  if (arguments.only_size) arguments.sizes = {*arguments.only_size};
  if (!arguments.board) return;
  Input input(*arguments.board, 1);
  const Position position = read_position(input.stream, input.lines.name());
  for (const int n : arguments.sizes) {
    if (n == position.n) continue;
    throw std::invalid_argument("N is " + std::to_string(n) + ", but " + input.lines.name() +
                                " has a board of size " + std::to_string(position.n));
  }
  if (arguments.sizes.empty()) arguments.sizes = {position.n};
  std::ranges::copy(position.queens, std::back_inserter(arguments.options.queens));
  std::ranges::copy(position.blocks, std::back_inserter(arguments.options.blocks));
}

Arguments parse_command_line(std::vector<std::string> words, Program program) {
  const bool mpi = program == Program::kMpi;
  Arguments arguments;
  CLI::App app("Counts and lists the solutions of the N-Queens puzzle.",
               mpi ? "nqueens-mpi" : "nqueens");
  app.require_subcommand(1);
  app.add_flag("--version")->description("Print the version and exit");
  if (mpi) {
    declare_count(app, arguments);
    app.footer("Example:\n  mpirun -n 4 --bind-to none nqueens-mpi count 22 --checkpoint q22");
  } else {
    declare_all(app, arguments);
    app.footer(
        "Examples:\n  nqueens 13\n  nqueens count 8..16\n  nqueens verify\n  nqueens count --help");
  }
  if (std::ranges::find(words, "--version") != words.end()) {
    arguments.text = app.get_name() + " " + version() + "\n";
    return arguments;
  }
  if (words.empty() && isatty(STDIN_FILENO) != 0) words = {"--help"};
  put_command_first(app, words, program);
  const std::string help = app.get_name() + (is_option(words[0]) ? "" : " " + words[0]) + " --help";
  protect_paths(app, words);
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.command = nullptr;
    arguments.text = app.help();
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + "; see '" + help + "'");
  }
  return arguments;
}

}  // namespace nqueens::app
