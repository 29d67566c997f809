// Each command declares itself here, with its options. The one that the user names is then run.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"

namespace nqueens::app {

using Text = const std::string&;

class CommandLine {
 public:
  /// `usual` is the command that may be left out, if there is one.
  CommandLine(Text program, Text examples, std::string usual = "");

  /// Starts a command, whose arguments are `Own`. The options that are declared next are its own.
  template <class Own = Arguments, class Run>
  Own& add(Text name, Text summary, Text examples, Run run) {
    const auto own = std::make_shared<Own>();
    start(name, summary, examples,
          {own.get(), [own, run](Output& output) { return run(*own, output); }});
    return *own;
  }

  /// Every value arrives as text, and is converted by values.hpp. Lines of `help` fit 56 columns.
  CommandLine& option(Text name, Text type, Text help, const std::function<void(Text)>& take);
  CommandLine& repeatable(Text name, Text type, Text help, const std::function<void(Text)>& take);
  CommandLine& text(Text name, Text type, Text help, std::string& into);
  CommandLine& number(Text name, Text type, Text help, std::optional<std::uint64_t>& into);
  CommandLine& time(Text name, Text help, std::optional<double>& into);
  CommandLine& flag(Text name, Text help, bool& into);

  /// Options that several commands have.
  CommandLine& size(Text name = "N", Text help = "The board's size, from 0 to 32");
  CommandLine& sizes();
  CommandLine& paths(Text help = "Checkpoint folders or files, or published records");
  CommandLine& format(Text choices);
  CommandLine& engine(unsigned abilities, Text usual = "auto");
  CommandLine& board();
  CommandLine& only_size() {
    return size("--size", "Only the count of this size, and of this board").board();
  }
  CommandLine& by_prefix(Text help);
  CommandLine& piece(Text help);
  CommandLine& unique();
  CommandLine& memory();
  CommandLine& gpu();

  /// Takes the words after the program's name. Throws std::invalid_argument.
  Arguments& parse(std::vector<std::string> words);

  /// Reads the file of --board, checks the arguments, and runs the command; or prints the help.
  ExitCode run(Output& output);

 private:
  struct Command {
    Arguments* arguments;
    std::function<ExitCode(Output&)> run;
  };

  void start(Text name, Text summary, Text examples, Command command);

  /// Moves the command's name to the front, or adds the usual one there. Returns false if the words
  /// ask for the whole program's help instead.
  bool put_command_first(std::vector<std::string>& words) const;

  /// Returns the arguments of the command that was declared or named last.
  [[nodiscard]] Arguments& to() const { return *commands_.at(name_).arguments; }

  struct Parser;  // CLI11's, which only this folder may see
  std::shared_ptr<Parser> app_;
  std::map<std::string, Command> commands_;
  std::string usual_;  ///< the command that may be left out
  std::string name_;   ///< the command that was declared or named last
  std::string group_;  ///< the heading, in the help, of the options that are being declared
  std::string help_;   ///< if it is not empty, run() prints it and does nothing else
};

}  // namespace nqueens::app
