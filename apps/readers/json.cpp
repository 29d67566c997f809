// JSON, JSON Lines and printed dictionaries. Numbers stay text, since a count may pass 64 bits, and
// a key that is repeated is not lost.
#include <algorithm>
#include <istream>
#include <map>
#include <nlohmann/json.hpp>

#include "apps/readers/forms.hpp"

namespace nqueens::app::readers {
namespace {

constexpr std::size_t kMostKeys = 64, kLongestArray = 100'000, kMostDepth = 32;

/// Turns a printed dictionary such as {8: 92, '9': 352} into JSON.
std::string with_quoted_keys(const std::string& line) {
  std::string text;
  for (const char c : replaced(line, "'", "\"")) {
    const std::size_t digits = text.find_last_not_of("0123456789") + 1;
    if (c == ':' && digits < text.size()) text.insert(digits, "\"").append("\"");
    text += c;
  }
  return text;
}

/// Gives the parser the lines as one stream.
class JsonText final : public std::streambuf {
 public:
  JsonText(Lines& lines, bool is_dictionary) : lines_(lines), is_dictionary_(is_dictionary) {}

  [[nodiscard]] std::size_t line() const { return line_.number; }

  /// Skips blanks, and returns whether another value follows.
  bool has_more() {
    while (sgetc() != traits_type::eof() && std::isspace(sgetc()) != 0) sbumpc();
    return sgetc() != traits_type::eof();
  }

 private:
  int_type underflow() override {
    std::optional<Line> next = lines_.take();
    if (!next) return traits_type::eof();
    line_ = std::move(*next);
    std::string& text = line_.text;
    if (is_dictionary_) text = with_quoted_keys(text);
    text += '\n';
    setg(text.data(), text.data(), text.data() + text.size());
    return traits_type::to_int_type(text.front());
  }

  Lines& lines_;
  bool is_dictionary_;
  Line line_{};
};

/// An object or an array that the parser has begun.
struct Container {
  std::string key, path;
  std::size_t line;
  bool is_array;
  bool is_row;  ///< false if it may only describe the file, or hold its tables
  Cells names{}, values{};
  std::vector<std::pair<std::string, Cells>> arrays{};  ///< its named arrays of values
};

/// Makes tables of the containers. Those at one path are the rows of one table.
class JsonTables {
 public:
  explicit JsonTables(Terms& terms) : terms_(terms) {}

  void add_row(const std::string& path, const Cells& names, const Cells& values, std::size_t line) {
    if (tables_.size() > kMostKeys) throw Refusal{line, "it has over 64 kinds of object"};
    Table& table = tables_.try_emplace(path, Cells(), line, terms_).first->second;
    // A name that a row repeats takes a further column.
    Row row{line, Cells(table.names.size())};
    std::vector<bool> is_taken(table.names.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::size_t place = 0;
      while (place < is_taken.size() && (is_taken[place] || table.names[place] != names[i]))
        ++place;
      if (place == kMostKeys) throw Refusal{line, "a table has at most 64 columns"};
      if (place == is_taken.size()) {
        table.names.push_back(names[i]);
        row.cells.emplace_back();
        is_taken.push_back(false);
      }
      row.cells[place] = values[i];
      is_taken[place] = true;
    }
    table.add(std::move(row));
  }

  void add(Container& ended) {
    const bool has_size = std::ranges::count(ended.names, Meaning::kSize, meaning_of) > 0;
    if (has_size) {
      for (const auto& [name, values] : ended.arrays) {
        ended.names.push_back(name);
        ended.values.emplace_back("[...]");
      }
    } else if (!ended.arrays.empty()) {
      add_columns(ended);
    }
    if (std::ranges::none_of(ended.values, has_digit)) return;
    if (ended.is_row || std::ranges::any_of(ended.names, may_be_data))
      return add_row(ended.path, ended.names, ended.values, ended.line);
    for (std::size_t i = 0; i < ended.names.size(); ++i) {
      if (has_digit(ended.values[i])) terms_.note_unchecked({in_quotes(ended.names[i])});
    }
  }

  void finish() {
    for (auto& [path, table] : tables_) table.finish();
  }

 private:
  static bool may_be_data(Text name) {
    const Meaning meaning = meaning_of(name);
    return meaning != Meaning::kOther && meaning != Meaning::kMeasure;
  }

  /// Named arrays side by side are the columns of a table. If none has the sizes, they are lists.
  void add_columns(const Container& ended) {
    Cells names;
    std::vector<Row> rows;
    for (const auto& [name, values] : ended.arrays) {
      if (std::ranges::none_of(values, has_digit) && !may_be_data(name)) continue;
      rows.resize(std::max(rows.size(), values.size()), {ended.line, Cells(names.size())});
      for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i].cells.push_back(i < values.size() ? values[i] : "");
      names.push_back(name);
    }
    if (rows.empty()) return;
    const Columns columns(names, rows, terms_.wanted());
    if (columns.has_named_sizes()) {
      for (const Row& row : rows) add_row(ended.path + "[", names, row.cells, row.line);
      return;
    }
    terms_.begin_table(names, ended.line);
    const std::size_t counts = columns.counts(std::nullopt);
    terms_.note_unchecked(columns.unchecked(std::nullopt, counts));
    for (Row& row : rows) row.cells = {row.cells[counts]};
    terms_.add_list(rows, std::nullopt, "column " + columns.shown(counts));
  }

  Terms& terms_;
  std::map<std::string, Table> tables_;
};

/// Takes the events of nlohmann's parser. A key that is a number is a size.
class JsonEvents {
 public:
  JsonEvents(const JsonText& text, JsonTables& tables) : text_(text), tables_(tables) {}

  bool key(const std::string& text) {
    key_ = text;
    return true;
  }

  bool string(const std::string& text) {
    if (open_.empty()) return false;
    Container& in = open_.back();
    const std::string key = std::exchange(key_, "");
    if (is_digits(key)) {
      in.is_row = false;
      tables_.add_row(in.path + "#", {"n", in.key}, {key, text}, text_.line());
      return true;
    }
    if (in.values.size() == kLongestArray) throw Refusal{text_.line(), "an array is too long"};
    in.names.push_back(key);
    in.values.push_back(text);
    return true;
  }

  bool null() { return string(""); }
  bool boolean(bool value) { return string(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return string(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return string(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& digits) { return string(digits); }
  bool start_object(std::size_t /*size*/) { return start(/*is_array=*/false); }
  bool start_array(std::size_t /*size*/) { return start(/*is_array=*/true); }
  bool end_object() { return end(); }
  bool end_array() { return end(); }
  static bool binary(const auto& /*bytes*/) { return false; }
  static bool parse_error(const auto&... /*details*/) { return false; }

 private:
  bool start(bool is_array) {
    const std::string key = std::exchange(key_, "");
    const bool is_size = is_digits(key);
    Container started{.key = is_size ? "" : key,
                      .path = "",
                      .line = text_.line(),
                      .is_array = is_array,
                      .is_row = is_size || key.empty()};
    if (!open_.empty()) started.path = open_.back().path + "/" + started.key;
    if (open_.size() == 1) open_.back().is_row = false;
    if (is_size) {
      started.names = {"n"};
      started.values = {key};
    }
    open_.push_back(std::move(started));
    return open_.size() <= kMostDepth;
  }

  bool end() {
    Container ended = std::move(open_.back());
    open_.pop_back();
    const bool is_column = ended.is_array && (!ended.key.empty() || open_.empty());
    if (!is_column) {
      tables_.add(ended);
    } else if (ended.values.empty()) {
      return true;
    } else if (open_.empty()) {
      Container holder{"", "", ended.line, false, false, {}, {}, {{"", ended.values}}};
      tables_.add(holder);
    } else {
      open_.back().arrays.emplace_back(ended.key, std::move(ended.values));
      return open_.back().arrays.size() <= kMostKeys;
    }
    return true;
  }

  const JsonText& text_;
  JsonTables& tables_;
  std::vector<Container> open_;
  std::string key_;
};

/// Returns the first characters of the file that are not blank.
std::string opening_of(Lines& lines) {
  constexpr std::size_t kLength = 16;
  std::string opening;
  for (std::size_t i = 0; opening.size() < kLength && lines.peek(i) != nullptr; ++i) {
    for (const char c : lines.peek(i)->text.substr(0, 10 * kLength)) {
      if (c != ' ' && c != '\t') opening += c;
    }
  }
  return opening;
}

}  // namespace

// A log or a bare list may start with a bracket too, so one bracket is not enough.
bool read_json(Lines& lines, Terms& terms) {
  const std::string opening = opening_of(lines);
  const std::size_t brackets = opening.find_first_not_of("[{");
  if (brackets == 0 || brackets == std::string::npos) return false;
  const std::size_t after_key = opening.find_first_not_of("0123456789'", brackets);
  const bool is_dictionary =
      opening.starts_with('{') && after_key != std::string::npos && opening[after_key] == ':';
  if (!is_dictionary && opening[brackets] != '"' && !opening.starts_with("[[")) return false;

  JsonText text(lines, is_dictionary);
  std::istream stream(&text);
  JsonTables tables(terms);
  JsonEvents events(text, tables);
  while (text.has_more()) {
    if (nlohmann::json::sax_parse(stream, &events, {}, /*strict=*/false)) continue;
    throw Refusal{text.line(), "it is not valid JSON; it may have been cut short", true};
  }
  tables.finish();
  return true;
}

}  // namespace nqueens::app::readers
