// The kinds of option, and the options that several commands have.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/command_line.hpp"
#include "apps/cli/values.hpp"
#include "core/engines/table.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app {

CommandLine& CommandLine::text(Text name, Text type, Text help, std::string& into) {
  return option(name, type, help, [&into](Text text) { into = text; });
}

CommandLine& CommandLine::number(Text name, Text type, Text help,
                                 std::optional<std::uint64_t>& into) {
  return option(name, type, help,
                [&into, name](Text text) { into = parse_whole(name, text, 0, UINT64_MAX); });
}

CommandLine& CommandLine::time(Text name, Text help, std::optional<double>& into) {
  return option(name, "TIME", help,
                [&into, name](Text text) { into = parse_duration(text, name); });
}

CommandLine& CommandLine::size(Text name, Text help) {
  return option(name, name == "N" ? "" : "N", help,
                [&to = to()](Text text) { to.sizes = {parse_size(text)}; });
}

// Bash completion reads the choices of --format and --engine from the help.
CommandLine& CommandLine::format(Text choices) {
  return option("--format", "NAME", choices, [&to = to(), choices](Text text) {
    const bool is_a_choice =
        !contains(text, " ") && is_among(text, replaced(" " + choices + " ", ",", ""));
    if (!is_a_choice)
      throw std::invalid_argument("unknown format " + in_quotes(text) + "; choose from " + choices);
    to.format = text;
    to.format_given = true;
  });
}

CommandLine& CommandLine::engine(unsigned abilities, Text usual) {
  const std::string help =
      fmt::format("auto, {}\nDefault: {}", fmt::join(engine_names(abilities), ", "), usual);
  return option("--engine", "NAME", help, [&to = to()](Text text) {
    to.options.engine = text;
    to.engine_given = true;
  });
}

CommandLine& CommandLine::board() {
  Options& options = to().options;
  group_ = "The board";
  option("--prefix", "C1,C2,...", "The first rows have their queens in these columns",
         [&](Text text) { options.prefix = parse_prefix(text); });
  repeatable("--queen", "R,C", "A queen stands in row R, column C; repeatable",
             [&](Text text) { options.queens.push_back(parse_square("--queen", text)); });
  repeatable("--block", "R,C", "No queen may stand there; repeatable",
             [&](Text text) { options.blocks.push_back(parse_square("--block", text)); });
  text("--board", "FILE", "A grid of . Q and *, or - for standard input", to().board);
  group_ = "Options";
  return *this;
}

CommandLine& CommandLine::by_prefix(Text help) {
  return option("--by-prefix", "D", help, [&to = to()](Text text) {
    to.by_prefix = static_cast<int>(parse_whole("--by-prefix", text, 1, kMaxSize));
  });
}

CommandLine& CommandLine::piece(Text help) {
  return option("--piece", "K", help, [&to = to()](Text text) {
    const std::size_t dots = text.find("..");
    to.piece = parse_whole("--piece", text.substr(0, dots), 0, UINT64_MAX);
    if (dots != std::string::npos)
      to.last_piece = parse_whole("the end of --piece " + in_quotes(text), text.substr(dots + 2),
                                  *to.piece, UINT64_MAX);
  });
}

CommandLine& CommandLine::unique() {
  return flag("--unique", "One solution for each class, by rotation and reflection",
              to().options.unique);
}

CommandLine& CommandLine::memory() {
  return option("--memory", "SIZE",
                "A cap on the process, such as 512M or 8G\nDefault: half of what is allowed",
                [&to = to()](Text text) { to.options.memory = parse_memory(text); });
}

CommandLine& CommandLine::gpu() {
  group_ = "GPUs";
  flag("--gpu", "Count on every visible GPU; --threads then feed them", to().options.gpu);
  option("--gpu-memory", "SIZE", "A cap for each GPU (default: most of what is free)",
         [&to = to()](Text text) { to.options.gpu_memory = parse_memory(text, "--gpu-memory"); });
  group_ = "Options";
  return *this;
}

}  // namespace nqueens::app
