// The lines outside tables: sentences, and the OEIS's `stripped` and internal formats.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <regex>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {

namespace {

/// Whether a number that follows a size looks like a wrong term. It does if it is within a factor
/// of two of a term of 40 or more, or if the line has only the size and that number.
bool seems_a_slip(Count value, Count term, bool bare_pair) {
  const double ratio = to_double(value) / to_double(term);
  return value != term && (bare_pair || (term >= 40 && ratio > 0.5 && ratio < 2));
}

struct Sentence {
  std::string size;                                  ///< the last that it names
  std::vector<std::pair<std::string, Item>> claims;  ///< each count, after the size before it
  bool is_partial = false;                           ///< it speaks of a prefix or a board
};

/// A number is labelled by the word before it, or else by the next.
Sentence parse_sentence(const std::vector<std::string>& words, std::size_t line, Role wanted) {
  const auto role_at = [&](std::size_t i) {
    return i < words.size() && !contains("a q k i", words[i]) ? meaning_of(words[i]).role
                                                              : Role::kUnknown;
  };
  Sentence found;
  for (std::size_t i = 0, used = 0; i < words.size(); ++i) {
    if (!has_digit(words[i])) continue;
    const bool before =
        i > used && role_at(i - 1) != Role::kUnknown && role_at(i + 1) != Role::kOther;
    const std::size_t label = before ? i - 1 : i + 1;
    Role role = contains(words[i], "x") ? Role::kSize : role_at(label);
    if (before && role == Role::kTotal && i > used + 1 && role_at(i - 2) == Role::kClasses)
      role = Role::kClasses;
    used = std::max(i, label) + 1;
    if (role == Role::kPart) found.is_partial = true;
    if (role == Role::kSize && size_in(words[i])) found.size = words[i];
    if (role == wanted) found.claims.push_back({found.size, {words[i], line}});
  }
  return found;
}

}  // namespace

bool read_sentence(std::string_view text, std::size_t line, Collector& collector) {
  if (!collector.column.empty()) return false;
  const std::vector<std::string> words = words_of(text);
  auto [size, claims, is_partial] =
      parse_sentence(words, line, collector.unique ? Role::kClasses : Role::kTotal);
  if (is_partial) return false;
  // A log may name the size on one line and its count on one of the next, but not the other way
  // round.
  if (!size.empty()) {
    collector.size = claims.empty() && collector.loose.empty() ? size : "";
    collector.size_line = line;
  }
  if (size.empty() && !claims.empty() && line <= collector.size_line + 3)
    size = std::exchange(collector.size, "");
  if (size.empty()) {
    for (const auto& [n, count] : claims) {
      if (!contains(text, "|") &&
          (contains(lowercase(text), "solution") || contains(lowercase(text), "count")))
        collector.add_loose(count);
    }
    return false;
  }
  for (const auto& [n, count] : claims) collector.add(n.empty() ? size : n, count, "a sentence");
  return !claims.empty() || (std::ranges::count_if(words, has_digit) == 1 && words.size() <= 3);
}

void pass_over(std::string_view text, std::size_t line, Collector& collector, bool noted) {
  // A row may have a slip for its separator, as in "11.2684".
  static const std::regex slip(R"(^(\W?\d\d?)[.,:x/-](\d+)(?=$|\s+\d))");
  const std::string head = std::regex_replace(std::string(text.substr(0, 40)), slip, "$1 and $2");
  const std::vector<std::string> words =
      words_of(head + std::string(text.substr(std::min<std::size_t>(40, text.size()))));
  collector.spend(words.size(), line);
  if (noted && has_digit(text)) collector.skip(line, "it is no row of a table");
  std::optional<Count> term;
  for (std::size_t i = 0; i < words.size() && collector.column.empty(); ++i) {
    const bool negative = words[i].starts_with('-');
    const bool measured = i + 1 < words.size() && is_unit(words[i + 1]);
    const auto value = parse_number(words[i].substr(negative ? 1 : 0)).value;
    if (value && !measured) {
      if (noted) collector.strays.emplace_back(*value, line);
      if (term && (negative || seems_a_slip(*value, *term, words.size() == 2)))
        return collector.error(line, in_quotes(text) +
                                         " seems to hold a size and a wrong count; make it a row, "
                                         "or name the --column");
    }
    if (const auto n = size_in(words[i])) term = published(*n, collector.unique);
  }
}

bool Sequence::gather(std::string_view text, std::size_t line, Collector& collector) {
  // A tag, a sequence's number, and an offset as in "A000170 0 1,1,0,0".
  static const std::regex start(
      R"((?:%([A-Za-z])\s+)?(A\d{6})?[\s:=]*(?:(\d\d?) +(?=\d+,))?[,;]?)");
  if (!text.starts_with('%') && !text.starts_with('A')) return false;
  const std::string head(text.substr(0, 40));
  std::smatch part;
  std::regex_search(head, part, start, std::regex_constants::match_continuous);
  text.remove_prefix(part.length());
  const std::string tag = part[1], own = part[2].matched ? part[2] : collector.sequence();
  if (tag.empty() && (!part[2].matched || !has_digit(text.substr(0, 1)))) return false;
  if (!contains("STUO", tag)) return part[2].matched;
  if (own != number && (number.empty() || own == collector.sequence())) *this = {own, {}, {}};
  if (own != number) return true;
  if (tag == "O" || part[3].matched)
    first = tag == "O" ? size_in(text.substr(0, text.find_first_of(",;"))) : std::stoi(part[3]);
  if (tag == "O") return true;
  const Row row = split_row(without_markdown(text), line, contains(text, ", ") ? 0 : ',');
  collector.spend(row.cells.size(), line);
  for (const std::string& cell : row.cells) items.push_back({cell, line});
  return true;
}

void Sequence::read(Collector& collector) const {
  const bool wanted = number == collector.sequence();
  std::optional<int> start = wanted ? first : std::nullopt;
  // With no offset stated, the sequence's own is known by its first terms; older copies lack a(0).
  if (wanted && !start && items.size() > 1 && items[0].text == "1")
    start = items[1].text == "0" || collector.unique ? 1 : 0;
  if (items.empty() || collector.add_list(items, start)) return;
  wanted ? collector.error(items[0].line, "cannot tell which n these terms start at")
         : collector.skip(items[0].line, "it is another sequence");
}

}  // namespace nqueens::app::terms
