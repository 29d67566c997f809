// Reads JSON values as tables: objects with the same keys are the rows of one.
#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

/// It gives the parser one line at a time, so that every event has its line, and takes the events.
/// Numbers keep their own digits, and a repeated key both its values.
class Tables final : std::streambuf, public nlohmann::json::json_sax_t {
 public:
  Tables(LineReader& lines, Collector& collector) : lines_(lines), collector_(collector) {}

  // The brackets and commas of an array round the objects may have come on lines of their own.
  void read(std::string_view first) {
    std::istream stream(this);
    for (int next = show(first); next != EOF; next = sgetc()) {
      if (contains("[], \t\n", std::string(1, static_cast<char>(next)))) {
        sbumpc();
      } else if (!nlohmann::json::sax_parse(stream, this, {}, /*strict=*/false)) {
        break;
      }
    }
    for (auto& [names, table] : by_names_) read_table(std::move(table), collector_);
  }

  bool null() override { return put(""); }
  bool boolean(bool value) override { return put(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return put(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return put(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return put(text); }
  bool string(std::string& text) override { return put(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool key(std::string& name) override { return open_.back().names.push_back(name), true; }
  bool start_array(std::size_t size) override { return start_object(size); }
  bool end_array() override { return end_object(); }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return collector_.error(lines_.number(), "it is not valid JSON, or ends too soon"), false;
  }

  bool start_object(std::size_t /*size*/) override {
    if (open_.size() == 32) lines_.reject("the JSON is nested too deeply");
    return open_.emplace_back(), true;
  }

  bool end_object() override {
    const auto [names, values] = std::move(open_.back());
    open_.pop_back();
    Row row{{}, values.empty() ? 0 : values.front().line, ','};
    for (const Item& value : values) row.text += row.cells.emplace_back(value.text) + " ";
    const auto is_size = [](const std::string& key) { return meaning_of(key).role == Role::kSize; };
    if (names.empty()) {
      if (values.size() > 3) collector_.add_list(values);
    } else if (std::ranges::all_of(names, is_digits)) {
      for (std::size_t i = 0; i < names.size(); ++i) collector_.add(names[i], values[i], "its key");
    } else if (std::ranges::any_of(names, is_size)) {
      by_names_.try_emplace(names, Table{{names, 0, ','}}).first->second.rows.push_back(row);
    } else {
      pass_over(row.text, row.line, collector_);
    }
    return put(values.empty() ? "" : "[...]");
  }

 private:
  struct Open {
    std::vector<std::string> names;
    std::vector<Item> values;
  };

  int_type show(std::string_view line) {
    text_.assign(line).push_back('\n');
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return traits_type::to_int_type(text_[0]);
  }

  int_type underflow() override {
    const auto line = lines_.next_text();
    if (!line) return EOF;
    if (trimmed(*line).find_first_of("#/`") != 0) return show(*line);
    pass_over(*line, lines_.number(), collector_);
    return show("");
  }

  bool put(const std::string& text) {
    collector_.spend(1 + text.size() / 64, lines_.number());
    if (!open_.empty()) open_.back().values.push_back({text, lines_.number()});
    return true;
  }

  LineReader& lines_;
  Collector& collector_;
  std::string text_;
  std::vector<Open> open_;
  std::map<std::vector<std::string>, Table> by_names_;
};

}  // namespace

void read_json(std::string_view first, LineReader& lines, Collector& collector) {
  Tables(lines, collector).read(first);
}

}  // namespace nqueens::app::terms
