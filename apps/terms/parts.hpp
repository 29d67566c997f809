// The parts of the reader, in the order that text goes through them.
#pragma once

#include <set>
#include <string_view>

#include "apps/terms/reader.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app::terms {

/// With ASCII for typographic marks and wide digits, '\v' for the spaces that typesetting puts
/// within numbers, and none of Markdown's marks for bold, code and mathematics.
std::string normalised(std::string_view line);

struct Row {
  std::vector<std::string> cells;  ///< with no empty one at the end
  std::size_t line = 0;
  char separator = ' ';
};

/// The line's own separator is used unless it holds the `usual` one.
Row split_row(std::string_view text, std::size_t line, char usual = 0);

/// A row ends there.
std::string_view before_ellipsis(std::string_view text);

/// Whether a quoted cell is open after this text, given whether one was before it.
bool ends_inside_quotes(std::string_view text, bool open);

struct Number {
  std::optional<Count> value;
  const char* otherwise = "is not a whole number";
};

/// Allows thousands separators and a zero fraction.
Number parse_number(std::string_view cell);

/// Whether a cell marks a term as unknown: "?", "n/a", nothing.
bool is_open(std::string_view cell);

/// The 8 of "8", "n=8", "a(8)" or "8x8".
std::optional<int> size_in(std::string_view cell);

/// A column of classes holds their counts, or flags the rows that count them. A row with something
/// in a part column counts a prefix or a board.
enum class Role { kUnknown, kSize, kTotal, kClasses, kPart, kEstimate, kOther };

struct Meaning {
  Role role = Role::kUnknown;
  int fit = 0;  ///< of several columns with one role, the best named have it
};

Meaning meaning_of(std::string_view name);

struct Item {
  std::string text;
  std::size_t line;
};

/// Gathers a document's terms, and what could not be read or was passed over.
class Collector {
 public:
  Collector(std::string name, bool unique) : name_(std::move(name)), unique_(unique) {}

  [[nodiscard]] bool unique() const { return unique_; }

  /// The OEIS number of the sequence that is wanted, or of the other one.
  [[nodiscard]] std::string_view sequence(bool wanted = true) const {
    return unique_ == wanted ? "A002562" : "A000170";
  }

  void add(std::string_view size, const Item& count, const std::string& column);

  /// Consecutive terms from n = `first`. Without that, they start where most of them match; if
  /// there is no such place, it does nothing and returns false.
  bool add_list(const std::vector<Item>& items, std::optional<int> first = std::nullopt);

  /// Notes a line that is passed over. Only the first for each reason is reported.
  void skip(std::size_t line, const std::string& reason) { skipped_.emplace(reason, line); }
  void skip_other_sequence(std::size_t line);

  /// Notes a row that cannot be read.
  void error(std::size_t line, const std::string& cause);

  /// Throws once the document has too many.
  void spend(std::size_t cells, std::size_t line);

  /// Throws std::invalid_argument if there is no term.
  Reading finish();

 private:
  [[nodiscard]] std::string at(std::size_t line, const std::string& text) const;

  std::string name_;
  bool unique_;
  Reading reading_;
  std::set<int> disputed_;
  std::map<std::string, std::size_t> skipped_;
  std::size_t cells_ = 0;
};

struct Table {
  Row header{};  ///< may have no cells
  std::vector<Row> rows{};
};

void read_table(Table table, Collector& collector);

/// Reads from the line `first` to the end.
void read_json(std::string_view first, LineReader& lines, Collector& collector);

struct Sequence {
  std::vector<Item> items{};
  std::optional<int> first{};
};

/// By number: the wanted one, and the first two others.
using Sequences = std::map<std::string, Sequence>;

/// Whether the line is in one of the OEIS's formats.
bool gather_sequence(std::string_view text, std::size_t line, Sequences& sequences,
                     Collector& collector);

/// Reads the wanted sequence; or without it, any that matches, whatever its number.
void read_sequences(const Sequences& sequences, Collector& collector);

}  // namespace nqueens::app::terms
