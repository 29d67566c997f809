// What the command line asks for, parsed and checked.
#pragma once

#include <nqueens/nqueens.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "parallel/run/question.hpp"

namespace nqueens::app {

enum ExitCode { kDone = 0, kFailed = 1, kBadInput = 2, kCheckFailed = 3, kUnfinished = 75 };

struct Arguments;
class Output;
using Command = std::function<ExitCode(const Arguments&, Output&)>;

struct Arguments {
  Command command;  ///< empty if there is only `text` to print
  std::string text;

  std::vector<int> sizes;
  bool several_sizes = false;  ///< more than one, or a range
  std::vector<std::filesystem::path> paths;
  Options options;
  Batch batch;
  std::string format = "plain";
  std::optional<std::uint64_t> limit;  ///< of solutions
  std::optional<int> by_prefix;
  std::optional<double> time_limit;
  bool engine_given = false, format_given = false;
  std::optional<int> only_size;  ///< of a folder's counts
  std::vector<std::string> engines;
  std::optional<std::string> against, solutions;  ///< files
  std::string column, pattern;
  bool partial = false;
  std::optional<std::string> board;  ///< a file
  std::optional<std::size_t> sample;
  std::string host, file;
  std::filesystem::path save;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> piece, last_piece;  ///< the last, if it is a range
  std::optional<double> sample_seconds;
  std::optional<double> stale_seconds;
  double min_score = 0;
  bool watch = false;
  bool sweep = false;

  bool verbose = false;
  bool quiet = false;
  bool progress = false;

  [[nodiscard]] bool has_queens_or_blocks() const {
    return !options.queens.empty() || !options.blocks.empty();
  }

  /// The one count that a command on folders is about, if it has been told.
  [[nodiscard]] std::optional<Problem> only_problem() const {
    if (!sizes.empty()) return Question(sizes.front(), options).problem;
    if (has_queens_or_blocks() || !options.prefix.empty())
      throw std::invalid_argument("--queen, --block and --prefix need --size N");
    return std::nullopt;
  }
};

}  // namespace nqueens::app
