#include "apps/terms/columns.hpp"

#include <algorithm>
#include <initializer_list>

#include "apps/terms/numbers.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app::terms {
namespace {

using Words = std::initializer_list<std::string_view>;

/// Lowercase letters and digits only, so that "Board size (N)" and "board_size" look alike.
std::string key_of(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return key;
}

bool is_one_of(std::string_view key, Words words) {
  return std::ranges::find(words, key) != words.end();
}

bool mentions(std::string_view key, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(key, word); });
}

int fit_as_total(std::string_view key) {
  if (is_one_of(key, {"count", "solutions", "an", "qn", "a000170", "a000170n"})) return 3;
  if (mentions(key, {"solution", "a000170", "sungen", "solucion"}) ||
      is_one_of(key, {"total", "all", "totalcount"})) {
    return 2;
  }
  return mentions(key, {"count", "total", "value", "result", "anzahl"}) ||
                 is_one_of(key, {"q", "a", "term"})
             ? 1
             : 0;
}

int fit_as_size(std::string_view key) {
  if (key == "n") return 3;
  if (mentions(key, {"size", "board", "queens", "dimension"})) return 2;
  return is_one_of(key, {"order", "index", "k", "i"}) ? 1 : 0;
}

/// The value of a cell that says yes or no, in the languages that spreadsheets put it in.
std::optional<bool> flag_in(std::string_view cell) {
  const std::string word = lowercase(cell);
  if (is_one_of(word, {"true", "yes", "wahr", "vrai", "verdadero", "vero", "waar"})) return true;
  if (is_one_of(word, {"false", "no", "falsch", "faux", "falso", "onwaar"})) return false;
  return std::nullopt;
}

const std::string& cell_at(const std::vector<std::string>& row,
                           const std::vector<std::size_t>& columns) {
  static const std::string empty;
  return !columns.empty() && columns[0] < row.size() ? row[columns[0]] : empty;
}

}  // namespace

void Columns::Role::offer(std::size_t column, int fit) {
  if (fit > best_fit) columns.clear();
  best_fit = std::max(best_fit, fit);
  if (fit > 0 && fit == best_fit) columns.push_back(column);
}

std::optional<Columns> Columns::from_names(const std::vector<std::string>& names) {
  Columns found;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string key = key_of(names[column]);
    if (key == "countinterval") found.estimate_ = true;
    if (mentions(key, {"time", "second", "thread", "node", "core", "cpu", "persec"})) continue;
    if (mentions(key, {"prefix"}) || key == "squares" || key == "turn") {
      found.prefix_.offer(column, 1);
    } else if (mentions(key, {"unique", "fundamental", "class", "a002562", "symmetry"}) ||
               key == "distinct") {
      found.classes_.offer(column, 1);
    } else if (fit_as_total(key) >= std::max(1, fit_as_size(key))) {
      found.total_.offer(column, fit_as_total(key));
    } else {
      found.size_.offer(column, fit_as_size(key));
    }
  }
  const bool counts = !found.total_.columns.empty() || !found.classes_.columns.empty();
  return counts && !found.size_.columns.empty() ? std::optional(found) : std::nullopt;
}

const std::string& Columns::size_in(const std::vector<std::string>& row) const {
  return cell_at(row, size_.columns);
}

void Columns::read(const std::vector<std::string>& row, std::size_t line,
                   Collector& collector) const {
  if (estimate_) return collector.skip(line, "estimates are not counts");
  // A `unique` column either flags the rows that count classes, as ours does, or holds that count.
  const std::string& classes = cell_at(row, classes_.columns);
  std::optional<bool> flag = flag_in(classes);
  if (!flag && !prefix_.columns.empty() && is_one_of(classes, {"", "0", "1"})) {
    flag = classes == "1";
  }
  const bool from_classes =
      !flag && !classes_.columns.empty() && (collector.unique() || total_.columns.empty());
  const bool labelled = flag || from_classes;
  const bool counts_classes = labelled ? flag.value_or(true) : collector.unique();
  if (collector.skips(
          line,
          std::ranges::any_of(prefix_.columns,
                              [&](std::size_t column) {
                                return !is_one_of(cell_at(row, {column}), {"", "[]", "null"});
                              }),
          counts_classes))
    return;

  const Role& count = from_classes ? classes_ : total_;
  for (const Role* role : {&size_, &count}) {
    for (const std::size_t column : role->columns) {
      if (cell_at(row, {column}) == cell_at(row, role->columns)) continue;
      collector.fail(line, "two columns could be meant, and they differ; name them n and count");
    }
  }
  collector.add(size_in(row), cell_at(row, count.columns), line);
}

}  // namespace nqueens::app::terms
