// Each form of file becomes tables of text. One rule then finds their sizes and counts.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "apps/readers/readers.hpp"

namespace nqueens::app::readers {

using Text = std::string_view;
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
  bool has_header = false;     ///< of its own, so that it may be about something else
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

Tables from_json(const File& file, const std::string& text);  ///< none, if it is not JSON
Tables from_text(const File& file);
Table from_pattern(const File& file, Text text);
Reading terms_in(const File& file, const Tables& tables);

struct Number {
  Text text;
  std::string name;  ///< its label, as in "total time = 3"; or else the word on each side
  std::string unit;  ///< the word that follows it
};
std::vector<Number> numbers_in(Text line);

/// A whole number up to 99, or a square such as 8x8.
std::optional<int> board_size(Text text);

/// A name is kLikeCount if it has a word for a count, among others.
enum Meaning { kOther, kSize, kCount, kClasses, kLikeCount };
Meaning meaning_of(Text name);

}  // namespace nqueens::app::readers
