// --pattern, and the one that a refusal suggests.
#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

struct Matcher {
  /// Where the rest of the pattern ends, if it matches here. {} takes as little as it can.
  std::optional<std::size_t> match(std::string_view rest,
                                   std::size_t at) {  // NOLINT(misc-no-recursion)
    if (steps_left-- == 0)
      throw std::invalid_argument("--pattern is too slow on these long lines; use fewer {}");
    if (rest.empty()) return at;
    if (rest.starts_with("{}")) {
      for (;; ++at) {
        if (const auto end = match(rest.substr(2), at)) return end;
        if (at == text.size() || text[at] == '\n') return {};
      }
    }
    if (at == text.size()) return {};
    if (const bool is_size = rest.starts_with("{n}"); is_size || rest.starts_with("{count}")) {
      rest.remove_prefix(rest.find('}') + 1);
      std::string_view number = text.substr(
          at, number_at(text.substr(at), 0,
                        !is_size && (!rest.starts_with(',') || rest.starts_with(", "))));
      if (!rest.empty() && contains(":-/x", rest.substr(0, 1)))
        number = number.substr(0, number.find(rest[0]));
      const std::string_view before =
          text.substr(at - std::min<std::size_t>(at, 2), std::min<std::size_t>(at, 2));
      const bool is_inside =
          at > 0 && (is_digit(before.back()) || (rest.data() - pattern.data() <= 7 &&
                                                 contains(".-", before.substr(before.size() - 1))));
      if (is_inside || !whole_number(number)) return {};
      found[is_size ? 0 : 1] = number;
      return match(rest, at + number.size());
    }
    if (rest[0] != ' ') return rest[0] == text[at] ? match(rest.substr(1), at + 1) : std::nullopt;
    const std::size_t next = std::min(text.find_first_not_of(kBlanks, at), text.size());
    return next > at ? match(rest.substr(std::min(rest.find_first_not_of(' '), rest.size())), next)
                     : std::nullopt;
  }

  std::string_view pattern, text;
  std::size_t steps_left = 50 * text.size() + 100'000'000;
  Cells found{"", ""};
};

}  // namespace

Table from_pattern(const File& file, std::string_view text) {
  const std::string_view pattern = trimmed(file.wanted.pattern);
  for (const std::string_view field : {"{n}", "{count}"}) {
    if (pattern.size() > 1000 || !contains(pattern, field) ||
        pattern.find(field) != pattern.rfind(field))
      throw std::invalid_argument(
          "--pattern needs {n} and {count}, once each, in under 1,000 characters");
  }
  Table table{{"n", "{count}"}};
  Matcher matcher{pattern, text};
  for (std::size_t at = 0, line = 1; at < text.size();) {
    const auto end = matcher.match(pattern, at);
    if (end) table.rows.push_back({line, matcher.found});
    for (const std::size_t next = end.value_or(at + 1); at < next; ++at)
      line += text[at] == '\n' ? 1 : 0;
  }
  if (table.rows.empty())
    throw std::invalid_argument("nothing in " + file.input.name() + " matches --pattern " +
                                in_quotes(pattern));
  return table;
}

// The suggestion runs from the word before a size to the next whole number, on one line or two.
void File::reject_stray(std::size_t line, const std::string& why) const {
  const auto from = std::ranges::find(lines, line, &Line::number);
  std::string pattern;
  for (int joined = 0; joined < 2; ++joined) {
    for (auto at = from; pattern.empty() && lines.end() - at > joined && at - from < 10; ++at) {
      const std::string text = (at->text + (joined == 0 ? "" : " " + at[1].text)).substr(0, 400);
      std::vector<Number> numbers = numbers_in(text);
      std::erase_if(numbers, [](const Number& one) { return !whole_number(one.text); });
      const auto size = std::ranges::find_if(
          numbers, [](const Number& one) { return board_size(one.text).has_value(); });
      if (numbers.end() - size < 2) continue;
      const std::string_view before(text.data(), size->text.data());
      pattern = fmt::format(
          "{}{{n}}{}{{count}}",
          before.substr(before.substr(0, before.find_last_not_of(" =:") + 1).find_last_of(' ') + 1),
          std::string_view(size->text.end(), size[1].text.begin()));
    }
  }
  input.reject(
      fmt::format(
          "{}; if it is no data, start it with #; or say how to read the file, as in --pattern {}",
          why, shell_word(pattern.empty() ? "N={n}: {count}" : pattern)),
      line);
}

}  // namespace nqueens::app::readers
