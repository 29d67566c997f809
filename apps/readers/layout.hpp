// How the lines of one table are cut into cells. Its header or its first row decides that.
#pragma once

#include "apps/readers/cells.hpp"
#include "apps/readers/lines.hpp"

namespace nqueens::app::readers {

class Layout {
 public:
  /// Returns the layout of a table with this header and first row, or nothing if the line is no
  /// header.
  static std::optional<Layout> under_header(const TextLine& header, const TextLine& row);

  /// Returns the layout of a table with no header, or nothing if the line is no row of a table.
  static std::optional<Layout> of_bare_row(const TextLine& row);

  /// Empty if the table has no header.
  [[nodiscard]] const Cells& names() const { return names_; }

  [[nodiscard]] char separator() const { return separator_; }

  /// Whether the header has the sizes, and each row starts with its name.
  [[nodiscard]] bool is_sideways() const { return is_sideways_; }

  /// Throws Refusal if the line has numbers that fit no column.
  [[nodiscard]] Cells cells(const Line& line) const;

 private:
  /// Where a name stands in a header whose columns are lined up with blanks.
  struct Span {
    std::size_t begin, end;
  };

  Layout(char separator, Cells names)
      : separator_(separator), names_(std::move(names)), width_(names_.size()) {}

  static Layout with_blanks(Text header, Text row);
  [[nodiscard]] bool is_header(const TextLine& header, const TextLine& row) const;
  [[nodiscard]] bool has_sizes_across(const TextLine& row) const;
  [[nodiscard]] Cells cells_between_blanks(const Line& line) const;
  [[nodiscard]] Cells by_position(const std::vector<Text>& cells, const Line& line) const;

  char separator_;
  Cells names_;
  std::size_t width_;
  std::vector<Span> spans_;
  bool is_sideways_ = false;
};

}  // namespace nqueens::app::readers
