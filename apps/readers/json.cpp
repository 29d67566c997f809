// JSON and JSON Lines. Numbers stay text, since a count may pass 64 bits, and no key is lost.
#include <nlohmann/json.hpp>
#include <sstream>

#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

/// Takes the events of nlohmann's parser. The values of each object or array are a row of the table
/// at its path. A key that is a number is a size. Named arrays side by side are a table's columns.
struct Gatherer {
  struct Open {
    std::string key, path;
    bool is_column;
    Cells names{}, cells{};
  };

  /// The table keeps one column for each name, or two if a row repeats it.
  void add_row(const Open& row) {
    if (row.cells.empty()) return;
    Table& table = tables[row.path];
    Cells& cells = table.rows.emplace_back(Row{line(), Cells(table.names.size())}).cells;
    for (std::size_t i = 0, at = 0; i < row.cells.size() && cells.size() < 65; ++i, at = 0) {
      while (at < cells.size() && (table.names[at] != row.names[i] || !cells[at].empty())) ++at;
      if (at == cells.size()) table.names.push_back(row.names[i]), cells.emplace_back();
      cells[at] = row.cells[i] + " ";
    }
  }

  bool string(const std::string& text) {
    Open& in = open.back();
    if (is_digits(name)) add_row({"", in.path + "#", false, {"n", in.key}, {name, text}});
    if (!is_digits(name)) in.names.push_back(name), in.cells.push_back(text);
    return name = "", true;
  }

  bool start(bool is_array) {
    const bool is_column = is_array && (!name.empty() || open.size() == 1);
    open.push_back({name, open.back().path + "/" + (is_digits(name) ? "" : name), is_column});
    if (is_digits(name)) string(std::exchange(name, "n"));
    return name = "", open.size() < 32;
  }

  bool end_array() {
    const Open ended = std::move(open.back());
    open.pop_back();
    if (!ended.is_column || ended.cells.empty()) return add_row(ended), true;
    if (std::ranges::count(open.back().names, kSize, meaning_of) > 0)
      return name = ended.key, string("[...]");
    Table& table = tables[open.back().path + "["];
    table.names.push_back(ended.key);
    table.is_list = std::ranges::count(table.names, kSize, meaning_of) == 0;
    table.rows.resize(std::max(table.rows.size(), ended.cells.size()), {line(), {}});
    for (std::size_t i = 0; i < ended.cells.size(); ++i) {
      table.rows[i].cells.resize(table.names.size() - 1);
      table.rows[i].cells.push_back(ended.cells[i]);
    }
    return table.names.size() < 65;
  }

  bool end_object() { return end_array(); }
  bool start_object(std::size_t) { return start(false); }
  bool start_array(std::size_t) { return start(true); }
  bool key(const std::string& text) { return name = text, true; }
  bool null() { return string(""); }
  bool boolean(bool value) { return string(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return string(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return string(std::to_string(value)); }
  bool number_float(double, const std::string& digits) { return string(digits); }
  static bool binary(const auto&) { return false; }
  static bool parse_error(const auto&...) { return false; }

  std::size_t line() {
    for (; read < stream.tellg() - std::streampos(1); ++read) lines += all[read] == '\n' ? 1 : 0;
    return lines;
  }

  const std::string& all;
  std::istringstream stream{all};
  std::map<std::string, Table> tables{};
  std::vector<Open> open{1};
  std::string name{};
  std::streamoff read = 0, lines = 1;
};

}  // namespace

Tables from_json(const File& file, const std::string& text) {
  if (text.find_first_not_of(kBlanks) != text.find_first_of("[{")) return {};
  Gatherer json{text};
  while (!(json.stream >> std::ws).eof()) {
    if (nlohmann::json::sax_parse(json.stream, &json, {}, false) && json.open[0].cells.empty())
      continue;
    if (!trimmed(text, "[{ \n\t").starts_with('"')) return {};
    file.input.reject("it is not valid JSON; it may have been cut short", json.line());
  }
  Tables tables;
  for (auto& [path, table] : json.tables)
    table.has_header = !table.names.back().empty(), tables.push_back(std::move(table));
  return tables;
}

}  // namespace nqueens::app::readers
