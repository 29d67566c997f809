// The rows of `verify`: what is known about one size, whether it agrees, and how that is shown.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"
#include "core/board/published.hpp"

namespace nqueens::app {

/// What a file gives for a size.
struct Claim {
  std::optional<Count> value{};  ///< absent if the file has no whole number there
  std::string written{};
  std::string fault{};      ///< why it is no count; empty if it is one, or is marked as unknown
  bool is_unclear = false;  ///< whether it may stand for the right count all the same
  std::size_t line = 0;
  std::string column{};
};

enum class Verdict {
  kOk,
  kMismatch,
  kImpossible,
  kUnreadable,
  kOpen,
  kUnpublished,  ///< the values agree, and there is no published term
  kUnchecked,
  kPlausible,
  kImplausible,
};

struct Row {
  int n = 0;
  bool unique = false;
  std::optional<PublishedTerm> published{};
  std::optional<Claim> file{};
  std::vector<std::pair<std::string, Count>> computed{};  ///< by engine
  std::optional<Interval> sampled{};                      ///< 99.9%; never a count

  /// The file's other value for this size, on an earlier line.
  std::optional<Count> earlier{};

  [[nodiscard]] Verdict verdict() const;

  /// Says why the row fails, if it does.
  [[nodiscard]] std::optional<std::string> fault() const;
};

class VerdictPrinter {
 public:
  /// Prints the heading, with columns wide enough for the rows to come.
  VerdictPrinter(const Arguments& arguments, bool has_file, std::vector<std::string> engines,
                 const std::vector<Row>& rows, int largest_computed, Output& output);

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
