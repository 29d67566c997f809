// Reads JSON values as tables: objects with the same keys are the rows of one.
#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

using Json = nlohmann::json;

/// Lines as a stream, so that the parser's place is always a known line.
class LineBuffer final : public std::streambuf {
 public:
  LineBuffer(std::string_view first, LineReader& lines, Collector& collector)
      : lines_(lines), collector_(collector) {
    show(first);
  }

 private:
  int_type show(std::string_view line) {
    text_.assign(line).push_back('\n');
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return traits_type::to_int_type(text_[0]);
  }
  int_type underflow() override {
    const auto line = lines_.next_text();
    if (!line) return traits_type::eof();
    const std::string_view text = trimmed(*line);
    if (!text.starts_with('#') && !text.starts_with("//") && !text.starts_with("```"))
      return show(text);
    if (has_digit(text)) collector_.skip(lines_.number(), "it is a comment");
    return show("");
  }

  LineReader& lines_;
  Collector& collector_;
  std::string text_;
};

/// The parser's events. Numbers keep their own digits, and a repeated key both its values.
class Tables final : public nlohmann::json_sax<Json> {
 public:
  Tables(LineReader& lines, Collector& collector) : lines_(lines), collector_(collector) {}

  bool null() override { return put(""); }
  bool boolean(bool value) override { return put(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return put(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return put(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return put(text); }
  bool string(std::string& text) override { return put(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool key(std::string& name) override {
    open_.back().names.push_back(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    collector_.error(lines_.number(), "it is not valid JSON, or ends too soon");
    return false;
  }

  void finish() {
    for (auto& [names, table] : by_names_) read_table(std::move(table), collector_);
  }

 private:
  struct Open {
    std::vector<std::string> names{};
    std::vector<Item> values{};
  };

  bool put(const std::string& text) {
    collector_.spend(1 + text.size() / 64, lines_.number());
    if (!open_.empty()) open_.back().values.push_back({text, lines_.number()});
    return true;
  }

  bool open() {
    if (open_.size() == 32) lines_.reject("the JSON is nested too deeply");
    open_.emplace_back();
    return true;
  }

  bool close() {
    const auto [names, values] = std::move(open_.back());
    open_.pop_back();
    if (names.empty() && values.size() > 3) collector_.add_list(values);
    if (!names.empty() && std::ranges::all_of(names, is_digits)) {
      for (std::size_t i = 0; i < names.size(); ++i) collector_.add(names[i], values[i], "its key");
    } else if (std::ranges::any_of(names, [](const std::string& name) {
                 return meaning_of(name).role == Role::kSize;
               })) {
      Table& table = by_names_[names];
      table.header = {names, 0, ','};
      Row& row = table.rows.emplace_back(Row{{}, values.front().line, ','});
      for (const Item& value : values) row.cells.push_back(value.text);
    } else if (!names.empty() && std::ranges::any_of(values, [](const Item& value) {
                 return has_digit(value.text);
               })) {
      collector_.skip(values.front().line, "the object has no n");
    }
    return put(values.empty() ? "" : "[...]");
  }

  LineReader& lines_;
  Collector& collector_;
  std::vector<Open> open_;
  std::map<std::vector<std::string>, Table> by_names_;
};

}  // namespace

void read_json(std::string_view first, LineReader& lines, Collector& collector) {
  LineBuffer buffer(first, lines, collector);
  std::istream stream(&buffer);
  Tables tables(lines, collector);
  // The brackets and commas of an array round the objects may have come on lines of their own.
  for (int next = 0; (next = buffer.sgetc()) != EOF;) {
    if (contains("[], \t\n", std::string(1, static_cast<char>(next)))) {
      buffer.sbumpc();
    } else if (!Json::sax_parse(stream, &tables, Json::input_format_t::json, /*strict=*/false)) {
      break;
    }
  }
  tables.finish();
}

}  // namespace nqueens::app::terms
