// Reads rows of cells: tables with a header, b-files and other pairs without one, and bare lists.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "apps/terms/cells.hpp"
#include "apps/terms/collector.hpp"
#include "apps/terms/columns.hpp"

namespace nqueens::app::terms {

/// The terms of "1, 0, 0, 2, ...", with any brackets around them.
std::vector<std::string> list_items(std::string_view line);

class TableReader {
 public:
  explicit TableReader(Collector& collector) : collector_(collector) {}

  void read(std::string_view text, std::size_t line);

  /// Rows with no header wait for this, since only all of them together tell pairs from a list.
  void finish();

 private:
  struct Row {
    std::vector<std::string> cells;
    std::size_t line;
  };

  bool take_header(std::string_view text);
  void read_named(const Columns& columns, std::string_view text, std::size_t line);
  void pass_over(std::string_view size, const std::vector<std::string>& cells, std::size_t line);
  [[nodiscard]] bool rows_are_pairs() const;

  Collector& collector_;
  std::optional<Columns> columns_;
  Cells header_;
  std::vector<Row> rows_;
  std::size_t rows_read_ = 0, cells_held_ = 0;
  bool in_data_ = false;
};

}  // namespace nqueens::app::terms
