#include "apps/terms/reader.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "apps/cli/input.hpp"
#include "apps/terms/json.hpp"
#include "apps/terms/numbers.hpp"
#include "apps/terms/oeis.hpp"
#include "apps/terms/table.hpp"
#include "apps/text/strings.hpp"
#include "parallel/text/lines.hpp"

namespace nqueens::app::terms {
namespace {

constexpr std::size_t kMostMebibytes = 1024;

/// A row may start with '#' too: as the name of a column, or as a spreadsheet's error value.
bool is_comment(std::string_view text) {
  constexpr std::array kCells{"#,", "#;", "#REF!", "#DIV/0!", "#N/A", "#VALUE!", "#NAME?", "#NUM!"};
  return text.starts_with('#') &&
         std::ranges::none_of(kCells, [&](const char* cell) { return text.starts_with(cell); });
}

/// A table's row, with the further lines of a quoted cell that holds line breaks.
std::string whole_row(std::string_view first, Lines& lines, const Collector& collector) {
  constexpr int kMostLines = 100;
  const std::size_t start = lines.number();
  std::string row = normalised(first);
  for (int joined = 0; ends_inside_quotes(row); ++joined) {
    const auto next = lines.next_text();
    if (!next || joined == kMostLines || row.size() > Lines::kLongestLine) {
      collector.fail(start, "a quote is never closed");
    }
    row += ' ' + normalised(*next);
  }
  return row;
}

}  // namespace

Reading read(std::istream& stream, const std::string& name, bool unique) {
  Lines lines(stream, name, kMostMebibytes);
  Collector collector(name, unique);
  OeisReader oeis(collector);
  JsonReader json(collector);
  TableReader table(collector);
  bool other_sequence = false;  // as a b-file's opening comment says
  while (const auto line = lines.next_text()) {
    const std::string_view text = trimmed(*line);
    const std::size_t number = lines.number();
    if (text.empty() || text.starts_with("//") || text.starts_with("```")) continue;
    if (is_comment(text)) {
      const std::string_view comment = trimmed(text.substr(1));
      if (comment.starts_with(collector.sequence(false))) other_sequence = true;
      if (contains(comment, collector.sequence())) other_sequence = false;
    } else if (!json.read(text, number) && !oeis.read(text, number) &&
               !collector.skips(number, false, unique != other_sequence)) {
      table.read(whole_row(*line, lines, collector), number);
    }
  }
  json.finish();
  oeis.finish();
  table.finish();
  return collector.finish();
}

Reading read_file(const std::string& path, bool unique) {
  Input input(path, kMostMebibytes);
  return read(input.stream(), input.name(), unique);
}

}  // namespace nqueens::app::terms
