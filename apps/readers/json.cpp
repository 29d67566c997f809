// JSON and JSON Lines. Numbers stay text, since a count may pass 64 bits, and no key is lost.
#include <nlohmann/json.hpp>
#include <sstream>

#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

struct Node {
  enum Kind { kValue, kArray, kObject } kind;
  std::size_t line;
  std::string key{}, text{};
  std::vector<Node> members{};
};

/// Takes the events of nlohmann's parser.
struct Builder {
  bool add(Node::Kind kind, const std::string& value = "") {
    for (const auto end =
             stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) - std::streampos(1);
         read < end; ++read)
      line += text[read] == '\n' ? 1 : 0;
    Node& node =
        open.back()->members.emplace_back(Node{kind, line, std::exchange(name, ""), value});
    if (kind != Node::kValue) open.push_back(&node);
    return open.size() < 32;
  }
  bool null() { return add(Node::kValue); }
  bool boolean(bool value) { return add(Node::kValue, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Node::kValue, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Node::kValue, std::to_string(value)); }
  bool number_float(double, const std::string& digits) { return add(Node::kValue, digits); }
  bool string(const std::string& value) { return add(Node::kValue, value); }
  bool key(const std::string& value) { return name = value, true; }
  bool start_object(std::size_t) { return add(Node::kObject); }
  bool start_array(std::size_t) { return add(Node::kArray); }
  bool end_object() { return open.pop_back(), true; }
  bool end_array() { return end_object(); }
  static bool binary(const auto&) { return false; }
  static bool parse_error(const auto&...) { return false; }

  const std::string& text;
  std::vector<Node*> open;
  std::istringstream stream{text};
  std::string name{};
  std::streamoff read = 0;
  std::size_t line = 1;
};

/// Each cell goes under its name; a name that the row repeats starts another column.
void add_row(Table& table, std::size_t line,
             const std::vector<std::pair<std::string, std::string>>& fields) {
  if (fields.empty()) return;
  Cells& cells = table.rows.emplace_back(Row{line, Cells(table.names.size())}).cells;
  for (const auto& [name, text] : fields) {
    std::size_t at = 0;
    while (at < cells.size() && (table.names[at] != name || !cells[at].empty())) ++at;
    if (at == cells.size()) table.names.push_back(name), cells.emplace_back();
    cells[at] = text + " ";
    if (at > 64) return;  // which is refused
  }
}

/// The values of each object or array are a row of the table at its path. A key that is a number is
/// a size. Arrays of values side by side are the columns of a table.
void gather(const Node& node, const std::string& path,
            std::map<std::string, Table>& tables) {  // NOLINT(misc-no-recursion)
  std::vector<std::pair<std::string, std::string>> fields;
  if (is_digits(node.key)) fields.emplace_back("n", node.key);
  const bool is_row = !fields.empty() || std::ranges::any_of(node.members, [](const Node& member) {
    return member.kind == Node::kValue && meaning_of(member.key) == kSize;
  });
  Table columns;
  for (const Node& member : node.members) {
    const bool is_flat =
        member.kind == Node::kArray && !member.key.empty() &&
        std::ranges::count(member.members, Node::kValue, &Node::kind) == std::ssize(member.members);
    if (member.kind == Node::kValue && is_digits(member.key)) {
      add_row(tables[path + "/#"], member.line, {{"n", member.key}, {node.key, member.text}});
    } else if (member.kind == Node::kValue || (is_flat && is_row)) {
      fields.emplace_back(member.key, member.members.empty() ? member.text : "[...]");
    } else if (is_flat) {
      columns.names.push_back(member.key);
      for (std::size_t i = 0; const Node& value : member.members) {
        if (i == columns.rows.size()) columns.rows.push_back({value.line, {}});
        columns.rows[i].cells.resize(columns.names.size());
        columns.rows[i++].cells.back() = value.text;
      }
    } else {
      gather(member, path + "/" + (is_digits(member.key) ? "" : member.key), tables);
    }
  }
  add_row(tables[path], node.line, fields);
  columns.is_list = std::ranges::count(columns.names, kSize, meaning_of) == 0;
  if (!columns.rows.empty()) tables[fmt::format("{}/{}", path, tables.size())] = columns;
}

}  // namespace

Tables from_json(const File& file, const std::string& text) {
  Node all{Node::kArray, 1};
  Builder builder{text, {&all}};
  const std::string_view start = trimmed(trimmed(text), "[{ \n\t");
  if (text.find_first_not_of(kBlanks) != text.find_first_of("[{")) return {};
  while (!(builder.stream >> std::ws).eof()) {
    if (nlohmann::json::sax_parse(builder.stream, &builder, nlohmann::json::input_format_t::json,
                                  false))
      continue;
    if (!start.starts_with('"')) return {};
    file.input.reject("it is not valid JSON; it may have been cut short", builder.line);
  }
  std::map<std::string, Table> by_path;
  if (all.members.size() == 1 && std::ranges::count(text, '[') == 1 && !contains(text, "{"))
    all.members[0].key = "count";  // one array is a bare list
  gather(all, "", by_path);
  Tables tables;
  for (auto& [path, table] : by_path) {
    if (!table.rows.empty()) tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace nqueens::app::readers
