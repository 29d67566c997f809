// The parts of the reader, in the order that text goes through them.
#pragma once

#include <set>

#include "apps/terms/reader.hpp"
#include "core/text/line_reader.hpp"

namespace nqueens::app::terms {

struct Row {
  std::vector<std::string> cells;  ///< with no empty one at the end
  std::size_t line = 0;
  char separator = ' ';
  std::string text{};
};

/// The line's own separator is used unless it holds the `usual` one.
Row split_row(std::string_view text, std::size_t line, char usual = 0);

/// A line of source code may hold several rows, as in "{4: 2, 5: 10}" and "[(4, 2), (5, 10)]".
struct Parted {
  std::vector<std::string> items;
  std::string aside{};  ///< its comment, and what comes before the brackets
  bool opens_array = false, closes_array = false;
};
Parted part_line(const std::string& text, bool in_array);

/// The text with every quoted part blanked out by 'q'. `open` carries a quote from line to line.
std::string outside_quotes(std::string_view text, bool& open);

struct Number {
  std::optional<Count> value;
  const char* otherwise = "is not a whole number";
};

Number parse_number(std::string_view cell);         ///< with separators, or a zero fraction
bool is_open(std::string_view cell);                ///< "?", "n/a" or nothing: an unknown term
bool is_unit(std::string_view word);                ///< "ms": the number before it is no count
std::optional<int> size_in(std::string_view cell);  ///< the 8 of "8", "n=8", "a(8)" or "8x8"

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
struct Collector {
  /// The OEIS number of the sequence that is wanted, or of the other one.
  [[nodiscard]] std::string sequence(bool wanted = true) const {
    return unique == wanted ? "A002562" : "A000170";
  }

  void add(std::string_view size, const Item& count, const std::string& where);

  /// Consecutive terms from n = `first`, or else from where most match. False if there is no such
  /// n.
  bool add_list(const std::vector<Item>& items, std::optional<int> first = std::nullopt);

  /// Notes a line that is passed over. Only the first for each reason is reported.
  void skip(std::size_t line, const std::string& reason) { skipped.emplace(reason, line); }
  void skip_other_sequence(std::size_t line);
  void error(std::size_t line, const std::string& cause);  ///< of a row that cannot be read
  void spend(std::size_t more_cells, std::size_t line);    ///< throws once there are too many

  /// A count with no size. Unless it is a published term or the sum of the file's, it is an error.
  void add_loose(const Item& count);
  Reading finish();  ///< throws if there is no term

  std::string name;
  bool unique;
  std::string column;  ///< that the user named, if any
  Reading reading{};
  std::set<int> disputed{};
  std::map<std::string, std::size_t> skipped{};
  std::size_t cells = 0;
  std::vector<Item> loose{};
  std::vector<std::pair<Count, std::size_t>> strays{};  ///< numbers on lines that were passed over
  std::string size{};  ///< that a line has named, and whose count has not come yet
  std::size_t size_line = 0;
};

struct Table {
  Row header{};  ///< may have no cells
  std::vector<Row> rows{};
  bool is_array = false;  ///< in brackets, so that its lines may break anywhere
};

/// Whether a header has a name and then rising sizes, so that the table's rows are its columns.
bool is_sideways(const Row& header);
std::ptrdiff_t whole_numbers_in(const Row& row);
void read_table(Table table, Collector& collector);

/// Reads from the line `first` to the end.
void read_json(std::string_view first, LineReader& lines, Collector& collector);

/// Takes the counts that a sentence labels as such, and returns whether there were any.
bool read_sentence(std::string_view text, std::size_t line, Collector& collector);

/// Passes a text over; but a size in it with what looks like a wrong count is an error.
void pass_over(std::string_view text, std::size_t line, Collector& collector, bool noted = true);

/// Gathers the terms from lines in the OEIS's own formats. It keeps those of the wanted sequence
/// or, if that is absent, of the first one.
struct Sequence {
  bool gather(std::string_view text, std::size_t line, Collector& collector);  ///< if it is one
  void read(Collector& collector) const;

  std::string number;
  std::vector<Item> items;
  std::optional<int> first;
};

}  // namespace nqueens::app::terms
