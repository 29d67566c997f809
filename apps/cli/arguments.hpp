// What the options that several commands share have asked for. A command adds its own to these.
#pragma once

#include <nqueens/nqueens.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "parallel/api/request.hpp"

namespace nqueens::app {

enum ExitCode { kDone = 0, kFailed = 1, kBadInput = 2, kCheckFailed = 3, kUnfinished = 75 };

struct Arguments {
  std::vector<int> sizes;
  bool several_sizes = false;  ///< more than one, or a range
  std::vector<std::filesystem::path> paths;
  Options options;
  Batch batch;
  std::string format = "plain";
  bool engine_given = false, format_given = false;
  std::optional<int> by_prefix;
  std::optional<double> time_limit;
  std::string board;          ///< the file of --board
  std::string board_summary;  ///< what was read from that file, in words
  std::optional<std::uint64_t> piece;
  std::optional<std::uint64_t> last_piece;  ///< set if --piece gives a range
  bool confirm = false;
  bool verbose = false, quiet = false, progress = false;

  [[nodiscard]] bool has_queens_or_blocks() const {
    return !options.queens.empty() || !options.blocks.empty();
  }
  [[nodiscard]] bool has_board() const { return has_queens_or_blocks() || !options.prefix.empty(); }

  /// Returns the size, for a command that cannot run without one.
  [[nodiscard]] int size() const {
    if (sizes.empty()) throw std::invalid_argument("N is required, from 0 to 32; or give --board");
    return sizes.front();
  }

  /// Returns the problem that --size and the board's options choose, if they are given.
  [[nodiscard]] std::optional<Problem> only_problem() const {
    if (!sizes.empty()) return problem_of(sizes.front(), options);
    if (has_board()) throw std::invalid_argument("--queen, --block and --prefix need --size N");
    return std::nullopt;
  }
};

}  // namespace nqueens::app
