// Finds which of a table's columns have the sizes and the counts.
#pragma once

#include <span>

#include "apps/readers/cells.hpp"
#include "apps/readers/readers.hpp"

namespace nqueens::app::readers {

struct Row {
  std::size_t line;
  Cells cells;

  /// Returns what a cell says. A cell that the row lacks is empty.
  [[nodiscard]] Text value(std::size_t place) const {
    return place < cells.size() ? value_in(cells[place]) : "";
  }
};

/// A table's columns, as its header and its first rows show them.
class Columns {
 public:
  /// The names may be fewer than the columns, or none. There must be a row.
  Columns(const Cells& names, std::span<const Row> rows, const Wanted& wanted);

  /// Whether --column names one of them.
  [[nodiscard]] bool has_told_column() const { return told_column().has_value(); }
  [[nodiscard]] bool has_named_sizes() const;

  /// These return a column's place, and throw Refusal if it cannot be told.
  [[nodiscard]] std::size_t sizes() const;
  [[nodiscard]] std::size_t counts(std::optional<std::size_t> sizes) const;

  /// Returns the column's name in quotes, or if it has none, its number from 1.
  [[nodiscard]] std::string shown(std::size_t place) const;

  /// Returns what --column takes for this column.
  [[nodiscard]] std::string option_for(std::size_t place) const;

  /// Names the columns that have numbers, apart from the two that are read.
  [[nodiscard]] Cells unchecked(std::optional<std::size_t> sizes, std::size_t counts) const;

 private:
  struct Column {
    std::string name;
    Meaning meaning;
    bool has_size = false, has_digit = false, is_flag = false;
    bool has_whole = false;
    bool has_plain_whole = false;  ///< one with no point, which a time seldom is
  };
  using Places = std::vector<std::size_t>;

  [[nodiscard]] std::optional<std::size_t> told_column() const;
  [[nodiscard]] Places candidates(std::optional<std::size_t> sizes) const;
  [[nodiscard]] Places with(Meaning meaning) const;
  [[noreturn]] void refuse_choice(const Places& places) const;

  const Wanted& wanted_;
  std::size_t first_line_;
  std::vector<Column> columns_;
};

}  // namespace nqueens::app::readers
