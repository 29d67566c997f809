// The last step in reading a table: its terms. Every form of file ends here.
#pragma once

#include <set>

#include "apps/readers/columns.hpp"
#include "apps/readers/lines.hpp"
#include "apps/readers/readers.hpp"

namespace nqueens::app::readers {

/// Gathers the different terms of a file, and the notes on it.
class Terms {
 public:
  explicit Terms(const Wanted& wanted) : wanted_(wanted) {}

  [[nodiscard]] const Wanted& wanted() const { return wanted_; }

  /// Takes the count that a row gives for a size.
  void add(int n, Text count, std::size_t line, const std::string& column);

  /// Takes a row whose size cannot be read.
  void add_without_size(Text size, std::size_t line);

  /// Takes counts that have no sizes beside them. Each row has one cell. `start` is the first size,
  /// if the file states it.
  void add_list(const std::vector<Row>& list, std::optional<int> start, const std::string& column);

  /// Throws Refusal if an earlier table had another header, and no --column says which to read.
  void begin_table(const Cells& names, std::size_t line);
  void set_column_to_suggest(std::string option) { column_to_suggest_ = std::move(option); }

  void note(const std::string& text);
  void note_unchecked(const Cells& columns);

  Reading finish();

 private:
  struct FirstTable {
    std::string header;
    std::size_t line;
  };

  void keep(Term term);

  const Wanted& wanted_;
  Reading reading_;
  std::set<std::pair<std::optional<int>, std::string>> seen_;
  std::optional<FirstTable> first_table_;
  std::string column_to_suggest_;
  Cells unchecked_;
};

/// One table. It holds its first rows until they have shown which columns to read, and after that
/// keeps nothing.
class Table {
 public:
  /// `names` is empty if the table has no header.
  Table(Cells names, std::size_t line, Terms& terms)
      : names(std::move(names)), line_(line), terms_(terms) {}

  void add(Row row);
  void finish();

  Cells names;

 private:
  struct Choice {
    std::size_t sizes, counts;
    std::string column;

    /// The columns that may show a row to be no total, with their names.
    std::vector<std::pair<std::size_t, std::string>> qualifiers;
  };

  void choose_columns();
  void read(const Row& row, const Choice& choice);

  std::size_t line_;
  Terms& terms_;
  std::vector<Row> first_rows_;
  bool has_chosen_ = false;
  std::optional<Choice> choice_;  ///< absent for a table that --column passes over
};

}  // namespace nqueens::app::readers
