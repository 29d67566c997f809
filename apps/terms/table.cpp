// Finds the counts in one table. The data names the columns where it can, and the header settles
// the rest.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include "apps/terms/parts.hpp"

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
    if (!collector_.column.empty()) return read_named_column();
    const bool named = !table_.header.cells.empty();
    const bool paired =
        !most([](const Row& row) { return row.cells.size() < 2 || whole_numbers_in(row) > 2; });
    if (!named && (!paired || table_.is_array) && read_as_list()) return;

    const Columns classes = flagged ? Columns() : best_named(Role::kClasses);
    Columns counts = unique_ && !classes.empty() ? classes : best_named(Role::kTotal);
    const auto is_other = [&](std::size_t i) { return holds(i, !unique_) && !holds(i, unique_); };
    if (classes.empty() && !flagged) std::erase_if(counts, is_other);
    bool other_sequence = !classes.empty();
    for (std::size_t i = 0; i < width_; ++i) {
      if (holds(i, unique_) && std::ranges::count(counts, i) == 0) counts.push_back(i);
      other_sequence = other_sequence || is_other(i);
    }
    if (!counts.empty()) return read_columns(counts);
    if (other_sequence) return collector_.skip_other_sequence(line);
    const Role next = meanings_[(size_ + 1) % kMostColumns].role;
    if (named && (meanings_[size_].role != Role::kSize || next != Role::kUnknown))
      return collector_.skip(line, "its table seems to be of something else; or name the --column");
    if (paired) return read_columns({size_ + 1});
    if (table_.rows.size() == 1 && width_ == 1)
      return pass_over(table_.rows[0].text, line, collector_);
    collector_.error(line,
                     "cannot tell which number is the count, or which n these terms start at; name "
                     "the --column");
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
    const bool may_count = role == Role::kUnknown || role == Role::kTotal || role == Role::kClasses;
    if (column == size_ || !may_count) return false;
    int compared = 0, agreeing = 0;
    for (const Row& row : table_.rows) {
      const int n = size_in(cell(row, size_)).value_or(0);
      const auto value = parse_number(cell(row, column)).value, term = published(n, unique);
      if (n < 4 || !value || !term) continue;
      const double ratio = to_double(*value) / to_double(*term);
      ++compared;
      if (value == term || (role == Role::kTotal && !unique && ratio > 0.6 && ratio < 1.6))
        ++agreeing;
    }
    // One match may be chance: a wrong total that happens to be the count of classes.
    return agreeing > (unique == unique_ ? 0 : 1) && 2 * agreeing >= compared;
  }

  /// Returns whether a column flags the rows that count classes, as ours does.
  bool drop_rows_that_count_other_things() {
    const Columns parts = best_named(Role::kPart), classes = best_named(Role::kClasses);
    const auto flag_of = [&](const Row& row) { return flag_in(cell(row, classes.front())); };
    const auto has_flag = [&](const Row& row) { return flag_of(row).has_value(); };
    const bool flagged =
        !classes.empty() && (!parts.empty() || std::ranges::any_of(table_.rows, has_flag));
    std::erase_if(table_.rows, [&](const Row& row) {
      const bool part = std::ranges::any_of(parts, [&](auto i) { return !is_open(cell(row, i)); });
      const bool other = flagged && flag_of(row).value_or(cell(row, classes[0]) == "1") != unique_;
      if (part) collector_.skip(row.line, "counts of prefixes and boards are not totals");
      if (other && !part) collector_.skip_other_sequence(row.line);
      return part || other;
    });
    return flagged;
  }

  void read_named_column() {
    const auto& names = table_.header.cells;
    std::size_t column =
        std::ranges::find(names, lowercase(collector_.column), lowercase) - names.begin();
    if (column == names.size()) column = size_in(collector_.column).value_or(0) - 1;
    if (column >= width_)
      return collector_.skip(table_.rows[0].line, "its table has no such column");
    if (column == size_) size_ = column == 0 ? 1 : 0;
    read_columns({column});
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
    const std::ptrdiff_t usual = std::max<std::ptrdiff_t>(numbers[numbers.size() / 2], 2);
    for (const Row& row : table_.rows) {
      const std::string_view size = cell(row, size_);
      const auto words = words_of(cell(row, counts.front()));
      if ((!has_digit(size) && !is_open(size) && !size.starts_with('#')) ||
          (words.size() == 2 && is_unit(words[1])) ||
          (row.cells.size() == 1 && !size_in(size) && &row == table_.rows.data())) {
        pass_over(row.text, row.line,
                  collector_);  // a remark, a sum, a time, or a year for a title
      } else if (names.empty() ? whole_numbers_in(row) > usual : row.cells.size() > names.size()) {
        collector_.error(row.line,
                         "more cells than the header or the other rows have; put numbers with "
                         "thousands separators in quotes");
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
  bool unique_ = collector_.unique;
  std::vector<Meaning> meanings_;
  std::size_t width_ = 0;
  std::size_t size_ = 0;  ///< the column of n
};

/// A row's name may be several cells, if blanks part them. Its numbers line up with the sizes.
Table transposed(const Table& table) {
  Table result{{{"n"}, table.header.line, '|'}};
  for (const std::string& size : std::span(table.header.cells).last(whole_numbers_in(table.header)))
    result.rows.push_back({{size}, table.rows[0].line, '|'});
  for (const Row& row : table.rows) {
    auto next = row.separator == ' '
                    ? std::ranges::find_if(row.cells, has_digit)
                    : row.cells.begin() + std::min(row.cells.size(),
                                                   table.header.cells.size() - result.rows.size());
    result.header.cells.push_back(std::accumulate(row.cells.begin(), next, std::string()));
    for (Row& column : result.rows) column.cells.push_back(next < row.cells.end() ? *next++ : "");
    if (next < row.cells.end()) result.rows.back().cells.push_back(*next);  // which is then refused
  }
  return result;
}

}  // namespace

std::ptrdiff_t whole_numbers_in(const Row& row) {
  return std::ranges::count_if(
      row.cells, [](const std::string& text) { return parse_number(text).value || size_in(text); });
}

bool is_sideways(const Row& header) {
  const auto sizes = header.cells.end() - whole_numbers_in(header);
  return header.cells.end() - sizes > 1 && sizes != header.cells.begin() &&
         meaning_of(sizes[-1]).role == Role::kSize && !contains(header.text, "=") &&
         size_in(*sizes) && size_in(header.cells.back()) <= kMaxSize &&
         std::ranges::is_sorted(sizes, header.cells.end(), {}, size_in);
}

void read_table(Table table, Collector& collector) {
  // A line such as "size 5 10 25" may be one row after all, if no counts follow it.
  const auto name_of = [](const Row& row) { return cell(row, cell(row, 0).empty() ? 1 : 0); };
  if (is_sideways(table.header) &&
      (table.rows.empty() || name_of(table.rows[0]) == name_of(table.header)))
    table.rows.insert(table.rows.begin(), std::exchange(table.header, {}));
  if (is_sideways(table.header)) table = transposed(table);
  // Words before a table are its header only if they line up with it.
  const Row& names = table.header;
  const auto lines_up = [&](const Row& row) {
    return row.separator == names.separator &&
           (row.separator != ' ' || (row.cells.size() == names.cells.size() &&
                                     meaning_of(names.cells[0]).role == Role::kSize));
  };
  if (std::ranges::none_of(table.rows, lines_up)) {
    pass_over(names.text, names.line, collector);
    table.header = {};
  }
  if (!table.rows.empty()) TableReader(std::move(table), collector).read();
}

}  // namespace nqueens::app::terms
