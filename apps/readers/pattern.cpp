// --pattern, and the one that a refusal suggests.
#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

struct Matcher {
  /// Where the rest of the pattern ends if it matches here, or else 0. {} takes the least it can.
  std::size_t match(Text rest, std::size_t at) {  // NOLINT(misc-no-recursion)
    if (steps_left-- == 0) throw std::invalid_argument("--pattern has too many {} for these lines");
    if (rest.empty()) return at;
    while (rest.starts_with("{}")) {
      if (const std::size_t end = match(rest.substr(2), at); end != 0) return end;
      if (at == text.size() || text[at++] == '\n') return 0;
    }
    if (at == text.size()) return 0;
    if (const bool is_size = rest.starts_with("{n}"); is_size || rest.starts_with("{count}")) {
      const bool is_free = rest.data() == pattern.data() || rest.data()[-1] == '}';
      if (at > 0 && is_free && contains("0123456789.-", text.substr(at - 1, 1))) return 0;
      rest.remove_prefix(rest.find('}') + 1);
      const bool with_commas = !is_size && (!rest.starts_with(',') || rest.starts_with(", "));
      Text number = text.substr(at, number_at(text.substr(at), 0, with_commas));
      if (rest.find_first_of(":-/x") == 0) number = number.substr(0, number.find(rest[0]));
      found[is_size ? 0 : 1] = number;
      return whole_number(number) ? match(rest, at + number.size()) : 0;
    }
    if (rest[0] != ' ') return rest[0] == text[at] ? match(rest.substr(1), at + 1) : 0;
    const std::size_t next = std::min(text.find_first_not_of(kBlanks, at), text.size());
    return next > at ? match(trimmed(rest), next) : 0;
  }

  Text pattern, text;
  std::size_t steps_left = 50 * text.size() + 100'000'000;
  Cells found{"", ""};
};

}  // namespace

Table from_pattern(const File& file, Text text) {
  const Text pattern = trimmed(file.wanted.pattern);
  for (const Text field : {"{n}", "{count}"}) {
    if (pattern.size() > 999 || !contains(pattern, field) ||
        pattern.find(field) != pattern.rfind(field))
      throw std::invalid_argument("--pattern needs {n} and {count} once, in under 1,000 bytes");
  }
  Table table{{"n", "{count}"}};
  Matcher matcher{pattern, text};
  for (std::size_t at = 0, end = 0, line = 1; at < text.size();
       line += text[at++] == '\n' ? 1 : 0) {
    if (at >= end && (end = matcher.match(pattern, at)) != 0)
      table.rows.push_back({line, matcher.found});
  }
  if (!table.rows.empty()) return table;
  throw std::invalid_argument("nothing in " + file.input.name() + " matches " + in_quotes(pattern));
}

// The suggestion runs from the word before a size to the next whole number, on one line or two.
void File::reject_stray(std::size_t line, const std::string& why) const {
  const auto from = std::ranges::lower_bound(lines, line, {}, &Line::number);
  std::string pattern = "N={n}: {count}";
  for (int i = 0; i < 11; ++i) {
    if (lines.end() - from <= (i < 10 ? i : 1)) continue;
    const std::string text =
        (i < 10 ? from[i].text : from->text + " " + from[1].text).substr(0, 400);
    std::vector<Number> all = numbers_in(text);
    std::erase_if(all, [](const Number& one) { return !whole_number(one.text); });
    if (all.size() < 2 || !board_size(all[0].text)) continue;
    const Text before(text.data(), all[0].text.data()), gap(all[0].text.end(), all[1].text.begin());
    const std::size_t word = before.substr(0, before.find_last_not_of(" =:") + 1).rfind(' ') + 1;
    pattern = fmt::format("{}{{n}}{}{{count}}", before.substr(word), gap);
    break;
  }
  input.reject(why + "; start it with # if it is no data, or try --pattern " + shell_word(pattern),
               line);
}

}  // namespace nqueens::app::readers
