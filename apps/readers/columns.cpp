// Finds a table's sizes and counts, by the names of its columns and the form of their cells.
#include <fmt/ranges.h>

#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

using Places = std::vector<std::size_t>;

class Columns {
 public:
  Columns(const File& file, const Table& table) : file_(file), table_(table) {
    std::size_t width = table.names.size();
    for (const Row& row : table.rows) width = std::max(width, row.cells.size());
    if (width > 64) reject("a table has at most 64 columns");
    for (std::size_t i = 0; i < width; ++i) all_.push_back(i);
    if (!table.is_list) {
      Places sizes = meaning(kSize);
      if (sizes.empty())
        sizes = those(
            [&](std::size_t i) { return meaning_of(name(i)) != kCount && some(i, board_size); });
      size_ = sizes.empty() ? 0 : sizes[0];
      std::erase(all_, size_);
    }
  }

  /// The columns that --column names; or else those that are named as counts.
  [[nodiscard]] Places named() const {
    const std::string wanted = lowercase(file_.wanted.column);
    if (!wanted.empty()) {
      const Places found = those([&](std::size_t i) { return lowercase(name(i)) == wanted; });
      return !found.empty() ? found
                            : those([&](std::size_t i) { return std::to_string(i + 1) == wanted; });
    }
    const Places classes = meaning(kClasses, true), counts = meaning(kCount);
    return file_.wanted.unique && !classes.empty() ? classes : counts;
  }

  void read(Reading& reading) const {
    std::vector<int> sizes;
    for (const Row& row : table_.rows) {
      const auto n = table_.is_list ? 0 : board_size(cell(row, size_));
      if (!n) file_.reject_stray(row.line, in_quotes(cell(row, size_)) + " is not a board size");
      sizes.push_back(*n);
    }
    const std::size_t count = count_column();
    if (table_.is_list) sizes = sizes_of_list(count, reading);
    for (auto n = sizes.begin(); const Row& row : table_.rows) {
      require_total(row);
      const Term term{value_of(row, count), row.line, "column " + shown(count)};
      const auto [known, is_new] = reading.terms.emplace(*n++, term);
      if (known->second.value != term.value)
        file_.input.reject(fmt::format("n={} has another value on line {}; keep one", known->first,
                                       known->second.line),
                           row.line);
    }
  }

 private:
  /// Without quotes, emphasis, or a remark in brackets.
  static std::string_view cell(const Row& row, std::size_t i) {
    std::string_view text = i < row.cells.size() ? trimmed(row.cells[i]) : "";
    if (text.ends_with(')') || text.ends_with(']'))
      text = has_digit(text.substr(0, text.find_first_of("(["))) || text[0] == '?'
                 ? text.substr(0, text.find_first_of("(["))
                 : text;
    return trimmed(text, " \t\v\"'=*_`${}");
  }
  [[nodiscard]] std::string_view name(std::size_t i) const {
    return i < table_.names.size() ? trimmed(table_.names[i], " \t\"*_`$:") : "";
  }
  [[nodiscard]] std::string shown(std::size_t i) const {
    return name(i).empty() ? std::to_string(i + 1) : in_quotes(name(i));
  }

  Places those(const auto& test) const {
    Places found;
    std::ranges::copy_if(all_, std::back_inserter(found), test);
    return found;
  }
  bool some(std::size_t i, const auto& test) const {
    return std::ranges::any_of(
        table_.rows, [&](const Row& row) { return static_cast<bool>(test(cell(row, i))); });
  }
  [[nodiscard]] Places meaning(Meaning wanted, bool with_numbers = false) const {
    return those([&](std::size_t i) {
      return meaning_of(name(i)) == wanted && (!with_numbers || some(i, whole_number));
    });
  }

  [[noreturn]] void reject(const std::string& why) const {
    file_.input.reject(why, table_.rows[0].line);
  }

  [[nodiscard]] std::size_t count_column() const {
    Places found = named();
    const auto is_fraction = [](std::string_view text) {
      return contains(text, ".") && is_of(text, "0123456789.") &&
             text.find('.') == text.rfind('.') && !text.ends_with(".0");
    };
    const bool is_told = !file_.wanted.column.empty(), has_name = !found.empty();
    if (!is_told && !has_name) {
      found = all_.size() == 1 ? all_ : those([&](std::size_t i) {
        return some(i, whole_number) && !some(i, is_fraction);
      });
      const Places classes = meaning(kClasses, true);
      std::erase_if(found, [&](std::size_t i) { return std::ranges::count(classes, i) > 0; });
      if (found.empty() && !classes.empty()) reject("it holds counts of classes; add --unique");
    }
    if (!is_told && !(has_name && meaning_of(name(found[0])) == kClasses)) {
      for (const std::size_t rival : meaning(kLikeCount, has_name)) {
        if (std::ranges::count(found, rival) == 0) found.push_back(rival);
      }
    }
    if (found.size() == 1) return found[0];
    if (found.empty() && !is_told)
      file_.reject_stray(table_.rows[0].line, "no column has whole numbers");
    Cells choices;
    for (const std::size_t i : found.empty() ? all_ : found) choices.push_back(shown(i));
    reject(
        fmt::format("{} {}; name one with --column{}",
                    found.empty() ? "it has no such column, but has" : "the count may be in column",
                    fmt::join(choices, " or "),
                    table_.names.empty() ? "; or if these are solutions, use --solutions" : ""));
  }

  [[nodiscard]] std::vector<int> sizes_of_list(std::size_t count, Reading& reading) const {
    const std::vector<Row>& rows = table_.rows;
    if (!table_.start && file_.wanted.sizes.size() == rows.size()) return file_.wanted.sizes;
    const std::string begins =
        rows.size() < 2 ? "" : fmt::format("{},{}", cell(rows[0], count), cell(rows[1], count));
    if (!table_.start && begins != "1,1" && begins != "1,0")
      reject(
          fmt::format("it is a list of {} term(s) that does not say where it starts; name as many "
                      "sizes, as in: nqueens verify 4..{}",
                      rows.size(), rows.size() + 3));
    std::vector<int> sizes{table_.start.value_or(begins == "1,1" ? 0 : 1)};
    while (sizes.size() < rows.size()) sizes.push_back(sizes.back() + 1);
    if (sizes.back() > 99) reject("a list ends by n=99");
    reading.notes.push_back(fmt::format("the list is taken to start at n={}", sizes[0]));
    return sizes;
  }

  /// This program's own tables say what else a count may be of.
  void require_total(const Row& row) const {
    for (const std::size_t i : all_) {
      const std::string what = lowercase(name(i)), text = lowercase(cell(row, i));
      if (is_among(what, " prefix squares turn ") && !text.empty())
        file_.input.reject("these are counts of prefixes, a board or a symmetry, and not totals",
                           row.line);
      if (what == "unique" && text == (file_.wanted.unique ? "false" : "true"))
        file_.input.reject(text == "true" ? "it counts classes; add --unique"
                                          : "it is a total; leave out --unique",
                           row.line);
    }
  }

  [[nodiscard]] std::optional<Count> value_of(const Row& row, std::size_t count) const {
    const std::string_view text = cell(row, count);
    const auto value = whole_number(text);
    if (value || text == "?") return value;
    const char* const why =
        contains(lowercase(text), "e+") ? "has been rounded; save the column as text"
        : is_digits(text)               ? "does not fit in 128 bits"
        : text.ends_with(".000") ? "may have a thousands separator or decimals; write digits alone"
                                 : "is not a whole number; write ? for a count that is unknown";
    file_.input.reject(in_quotes(text) + " " + why, row.line);
  }

  const File& file_;
  const Table& table_;
  Places all_;  ///< but the size
  std::size_t size_ = 0;
};

}  // namespace

Reading terms_in(const File& file, const Tables& tables) {
  const auto is_named = [&](const Table& table) { return !Columns(file, table).named().empty(); };
  if (tables.empty() || tables[0].rows.empty())
    throw std::invalid_argument(file.input.name() + " has no term");
  const bool some_is_named = std::ranges::any_of(tables, is_named);
  Reading reading;
  for (const Table& table : tables) {
    if (some_is_named && !is_named(table) && !table.names.empty()) {
      reading.notes.push_back(fmt::format("the table at line {} names no count, and is passed over",
                                          table.rows[0].line));
    } else {
      Columns(file, table).read(reading);
    }
  }
  if (!file.wanted.pattern.empty())
    reading.notes.push_back(fmt::format("{} row(s) matched", tables[0].rows.size()));
  return reading;
}

}  // namespace nqueens::app::readers
