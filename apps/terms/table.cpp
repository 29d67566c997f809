// Finds the counts in one table. The data names the columns where it can, and the header settles
// the rest.
#include <nqueens/nqueens.hpp>

#include <algorithm>

#include "apps/terms/parts.hpp"
#include "core/basics/count.hpp"

namespace nqueens::app::terms {
namespace {

using Columns = std::vector<std::size_t>;

/// Counts are looked for among so many, which keeps the time linear.
constexpr std::size_t kMostColumns = 64;

std::string_view cell(const Row& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

/// A cell that says yes or no, in the languages that spreadsheets put it in.
std::optional<bool> flag_in(std::string_view text) {
  const std::string word = " " + lowercase(text) + " ";
  if (contains(" true yes wahr vrai verdadero vero waar ", word)) return true;
  if (contains(" false no falsch faux falso onwaar ", word)) return false;
  return std::nullopt;
}

std::ptrdiff_t whole_numbers_in(const Row& row) {
  return std::ranges::count_if(
      row.cells, [](const std::string& text) { return parse_number(text).value || size_in(text); });
}

class TableReader {
 public:
  TableReader(Table table, Collector& collector) : table_(std::move(table)), collector_(collector) {
    for (const std::string& name : table_.header.cells) meanings_.push_back(meaning_of(name));
    meanings_.resize(kMostColumns);
    for (const Row& row : table_.rows) width_ = std::clamp(row.cells.size(), width_, kMostColumns);
    const Columns sizes = best_named(Role::kSize);
    while (size_ + 1 < width_ && most([&](const Row& row) { return !has_digit(cell(row, size_)); }))
      ++size_;
    if (!sizes.empty()) size_ = sizes.front();
  }

  void read() {
    const std::size_t line = table_.rows.front().line;
    if (!best_named(Role::kEstimate).empty())
      return collector_.skip(line, "estimates are not counts");
    const bool flagged = drop_rows_that_count_other_things();
    if (table_.rows.empty()) return;
    const bool named = !table_.header.cells.empty(),
               paired = !most(
                   [](const Row&row) { return row.cells.size() < 2 || whole_numbers_in(row) > 2; });
    if (!named && !paired && read_as_list()) return;

    const Columns classes = flagged ? Columns() : best_named(Role::kClasses);
    Columns counts = collector_.unique() && !classes.empty() ? classes : best_named(Role::kTotal);
    const bool unlabelled = classes.empty() && !flagged;
    if (unlabelled)
      std::erase_if(counts, [&](std::size_t column) {
        return holds(column, !collector_.unique()) && !holds(column, collector_.unique());
      });
    bool other_sequence = !classes.empty();
    for (std::size_t column = 0; column < width_; ++column) {
      if (holds(column, collector_.unique()) && std::ranges::find(counts, column) == counts.end())
        counts.push_back(column);
      other_sequence = other_sequence || holds(column, !collector_.unique());
    }
    if (!counts.empty()) return read_columns(counts);
    if (other_sequence) return collector_.skip_other_sequence(line);
    if (named && (meanings_[size_].role != Role::kSize ||
                  meanings_[size_ + 1 < kMostColumns ? size_ + 1 : 0].role != Role::kUnknown)) {
      return collector_.skip(line, "its table is about something else");
    }
    if (paired) return read_columns({size_ + 1});
    if (table_.rows.size() == 1 && width_ == 1)
      return collector_.skip(line, "it is no row of a table");
    collector_.error(line,
                     "cannot tell which number is the count, or which n these terms start at; add "
                     "a header such as n,count");
  }

 private:
  template <class Test>
  [[nodiscard]] bool most(const Test& test) const {
    return 2 * std::ranges::count_if(table_.rows, test) >= std::ssize(table_.rows);
  }

  [[nodiscard]] Columns best_named(Role role) const {
    Columns best;
    for (std::size_t column = 0; column < meanings_.size(); ++column) {
      if (meanings_[column].role != role) continue;
      if (!best.empty() && meanings_[column].fit > meanings_[best.front()].fit) best.clear();
      if (best.empty() || meanings_[column].fit == meanings_[best.front()].fit)
        best.push_back(column);
    }
    return best;
  }

  /// Whether half or more of a column agrees with a sequence, from n=4 where the two differ. A
  /// column that is named like a count need only come near it.
  [[nodiscard]] bool holds(std::size_t column, bool unique) const {
    const Role role = meanings_[column].role;
    if (column == size_ ||
        (role != Role::kUnknown && role != Role::kTotal && role != Role::kClasses))
      return false;
    int compared = 0, agreeing = 0;
    for (const Row& row : table_.rows) {
      const int n = size_in(cell(row, size_)).value_or(0);
      const auto value = parse_number(cell(row, column)).value, term = published(n, unique);
      if (n < 4 || !value || !term) continue;
      const double ratio = to_double(*value) / to_double(*term);
      ++compared;
      agreeing +=
          value == term || (role == Role::kTotal && !unique && ratio > 0.6 && ratio < 1.6) ? 1 : 0;
    }
    // One match may be chance: a wrong total that happens to be the count of classes.
    return agreeing > (unique == collector_.unique() ? 0 : 1) && 2 * agreeing >= compared;
  }

  /// Returns whether a column flags the rows that count classes, as ours does.
  bool drop_rows_that_count_other_things() {
    const Columns parts = best_named(Role::kPart), classes = best_named(Role::kClasses);
    const auto flag_of = [&](const Row& row) { return flag_in(cell(row, classes.front())); };
    const bool flagged = !classes.empty() &&
                         (!parts.empty() || std::ranges::any_of(table_.rows, [&](const Row& row) {
                           return flag_of(row).has_value();
                         }));
    std::erase_if(table_.rows, [&](const Row& row) {
      if (std::ranges::any_of(parts,
                              [&](std::size_t column) { return !is_open(cell(row, column)); })) {
        collector_.skip(row.line, "counts of prefixes and boards are not totals");
      } else if (flagged &&
                 flag_of(row).value_or(cell(row, classes.front()) == "1") != collector_.unique()) {
        collector_.skip_other_sequence(row.line);
      } else {
        return false;
      }
      return true;
    });
    return flagged;
  }

  bool read_as_list() {
    std::vector<Item> items;
    for (const Row& row : table_.rows) {
      for (const std::string& text : row.cells) {
        if (!text.empty() || !items.empty()) items.push_back({text, row.line});
      }
    }
    return collector_.add_list(items);
  }

  void read_columns(const Columns& counts) {
    const std::vector<std::string>& names = table_.header.cells;
    std::vector<std::ptrdiff_t> numbers;
    for (const Row& row : table_.rows) numbers.push_back(whole_numbers_in(row));
    std::ranges::sort(numbers);
    for (const Row& row : table_.rows) {
      const std::string_view size = cell(row, size_);
      if ((!has_digit(size) && !is_open(size) && !size.starts_with('#')) ||
          (row.cells.size() == 1 && !size_in(size) && &row == table_.rows.data())) {
        collector_.skip(row.line,
                        "it has no board size");  // a remark, a sum, or a year for a title
      } else if (!names.empty() && row.cells.size() > names.size()) {
        collector_.error(row.line,
                         "more cells than the header has names; put numbers with thousands "
                         "separators in quotes");
      } else if (names.empty() &&
                 whole_numbers_in(row) > std::max<std::ptrdiff_t>(numbers[numbers.size() / 2], 2)) {
        collector_.error(row.line, "more numbers than the other rows have");
      } else if ((names.empty() || has_digit(cell(row, size_ - 1))) &&
                 row.cells.size() <= counts.back() &&
                 std::ranges::count_if(row.cells, has_digit) > 1) {
        collector_.error(row.line, "fewer cells than the other rows have");
      } else {
        for (const std::size_t column : counts) {
          const std::string label =
              column < names.size() ? in_quotes(names[column]) : std::to_string(column + 1);
          collector_.add(size, {std::string(cell(row, column)), row.line}, "column " + label);
        }
      }
    }
  }

  Table table_;
  Collector& collector_;
  std::vector<Meaning> meanings_;
  std::size_t width_ = 0;
  std::size_t size_ = 0;  ///< the column of n
};

}  // namespace

void read_table(Table table, Collector& collector) {
  // Words before a table are its header only if they line up with it.
  const Row& names = table.header;
  const auto lines_up = [&](const Row& row) {
    return row.separator == names.separator &&
           (row.separator != ' ' || (row.cells.size() == names.cells.size() &&
                                     meaning_of(names.cells[0]).role == Role::kSize));
  };
  if (std::ranges::none_of(table.rows, lines_up)) {
    if (std::ranges::any_of(names.cells, has_digit))
      collector.skip(names.line, "it is no row of a table");
    table.header = {};
  }
  if (!table.rows.empty()) TableReader(std::move(table), collector).read();
}

}  // namespace nqueens::app::terms
