// Each form of file becomes tables of text. One rule then finds their sizes and counts.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "apps/readers/terms.hpp"
#include "apps/readers/words.hpp"

namespace nqueens::app::readers {

using Cells = std::vector<std::string>;

struct Line {
  std::size_t number;
  std::string text;
};

struct Row {
  std::size_t line;
  Cells cells;
};

struct Table {
  Cells names{};  ///< of its columns; it may have none
  std::vector<Row> rows{};
  bool is_list = false;        ///< no column has the sizes
  std::optional<int> start{};  ///< a list's first size, if the file states it
};
using Tables = std::vector<Table>;

struct File {
  /// Refuses a line that no rule reads, and shows a pattern that may.
  [[noreturn]] void reject_stray(std::size_t line, const std::string& why) const;

  const LineReader& input;
  const Wanted& wanted;
  std::vector<Line> lines{};
};

/// These give nothing if the file is not of their form.
Tables from_json(const File& file, const std::string& text);
Tables from_text(const File& file);

Table from_pattern(const File& file, std::string_view text);

Reading terms_in(const File& file, const Tables& tables);

}  // namespace nqueens::app::readers
