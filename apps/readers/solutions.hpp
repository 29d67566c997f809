// The last step in reading a list: its solutions. They must all have one size.
#pragma once

#include "apps/readers/readers.hpp"
#include "apps/readers/words.hpp"

namespace nqueens::app::readers {

class Solutions {
 public:
  Solutions(const LineReader& input, std::optional<int> size, const Visit& visit)
      : input_(input), visit_(visit), size_(size) {}

  void add_columns(const std::vector<int>& columns, std::size_t line);

  /// Takes the columns, from 1, of the queens of a drawing.
  void add_drawn(const std::vector<int>& columns, std::size_t line);

  /// Takes a line that is one number. That is the size, the total, or a solution without blanks.
  void add_lone_number(Text digits, std::size_t line);

  void add_total(Count total, std::size_t line);

  [[nodiscard]] std::optional<int> size() const { return size_; }

  /// The line of the latest solution, or 0 before the first.
  [[nodiscard]] std::size_t last_line() const { return last_line_; }

  /// Refuses the list, and says which forms a solution may have.
  [[noreturn]] void refuse(const std::string& cause, std::size_t line) const;

  std::vector<StatedTotal> finish();

 private:
  void check_size(const std::vector<int>& columns, std::size_t line);
  void check_for_row_numbers(const std::vector<int>& columns, std::size_t line);

  const LineReader& input_;
  const Visit& visit_;
  std::optional<int> size_;
  std::optional<int> base_;
  std::size_t last_line_ = 0;
  std::optional<int> first_number_;  ///< of the first row, until the second has been seen
  bool has_no_blanks_ = false;
  std::optional<StatedTotal> lone_number_;  ///< since the latest solution
  std::vector<StatedTotal> totals_;
};

}  // namespace nqueens::app::readers
