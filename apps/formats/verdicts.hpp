// The rows of `verify`: what is known about one size, whether it agrees, and how that is shown.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"
#include "core/board/published.hpp"

namespace nqueens::app {

struct Row {
  int n = 0;
  std::vector<std::pair<std::string, Count>> computed{};  ///< by engine
  std::optional<PublishedTerm> published{};
  std::optional<Count> file{};
  bool open = false;                  ///< the file marks the term as unknown
  std::string column{};               ///< where in the file it stands
  std::optional<Interval> sampled{};  ///< 99.9%; never a count
  bool impossible = false;            ///< the file's value breaks Burnside's congruence

  /// Two values that differ, with n and their difference.
  [[nodiscard]] std::optional<std::string> mismatch() const;

  /// Why the row fails, if it does.
  [[nodiscard]] std::optional<std::string> fault() const;

  /// "mismatch", "impossible", "open", "ok", "unpublished" (values agree, with no OEIS term)
  /// "unchecked"; or from a sample, "plausible" or "implausible".
  [[nodiscard]] std::string_view verdict() const;
};

class VerdictPrinter {
 public:
  /// Prints the heading, with columns wide enough for the rows to come.
  VerdictPrinter(const Arguments& arguments, bool has_file, std::vector<std::string> engines,
                 const std::map<int, Row>& rows, int largest_computed, Output& output);

  void print(const Row& row);

 private:
  void print_cells(const std::vector<std::string>& cells, std::string_view verdict);

  const Arguments& arguments_;
  bool has_file_;
  std::vector<std::string> engines_;
  std::vector<std::size_t> widths_;
  Output& output_;
};

}  // namespace nqueens::app
