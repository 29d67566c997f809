#include "apps/readers/pattern.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace nqueens::app::readers {
namespace {

constexpr std::size_t kLongestPattern = 999, kLongestBadField = 40, kStepsPerByte = 50;

char lower(char c) { return is_letter(c) ? static_cast<char>(c | 32) : c; }
bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
char char_at(Text text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

std::size_t after_blanks(Text text, std::size_t at, Text blanks = " \t") {
  return std::min(text.find_first_not_of(blanks, at), text.size());
}

/// Whether the place is inside a word or a number.
bool is_inside_token(Text text, std::size_t at) {
  if (at == 0) return false;
  const char before = text[at - 1];
  const bool is_decimal_comma = before == ',' && at > 1 && is_digit(text[at - 2]);
  return is_alphanumeric(before) || is_decimal_comma || before == '.' || before == '-' ||
         before == '+';
}

/// Returns the word that ends a text, with the blanks and the marks after it. If there is no word,
/// it is only the last mark, such as the bracket that opens a pair.
Text lead_in(Text before) {
  const std::size_t end = before.find_last_not_of(" \t=:") + 1;
  const std::size_t blank = before.substr(0, end).find_last_of(" \t") + 1;
  std::size_t start = end;
  while (start > blank && !is_digit(before[start - 1])) --start;
  if (start < end && !has_word(before.substr(start, end - start))) start = end - 1;
  return before.substr(start);
}

}  // namespace

Pattern::Pattern(Text pattern) {
  for (const Text field : {"{n}", "{count}"}) {
    const bool is_there_once =
        contains(pattern, field) && pattern.find(field) == pattern.rfind(field);
    if (!is_there_once || pattern.size() > kLongestPattern)
      throw std::invalid_argument("--pattern needs {n} and {count} once, in under 1,000 bytes");
  }
  for (pattern = trimmed(pattern); !pattern.empty();) {
    std::size_t length = pattern.find('}') + 1;
    if (pattern.starts_with("{n}")) {
      parts_.push_back({Kind::kSize});
    } else if (pattern.starts_with("{count}")) {
      parts_.push_back({Kind::kCount});
    } else if (pattern.starts_with("{}")) {
      parts_.push_back({Kind::kAnything});
    } else if (length = after_blanks(pattern, 0); length > 0) {
      parts_.push_back({Kind::kBlank});
    } else {
      parts_.push_back({Kind::kLiteral, lower(pattern.front())});
      length = 1;
    }
    pattern.remove_prefix(length);
  }
  // A match may begin anywhere, so these would only cost time.
  while (parts_.front().kind == Kind::kAnything || parts_.front().kind == Kind::kBlank)
    parts_.erase(parts_.begin());
}

// Sound matches are found first, so that a lenient one cannot take a part of them.
std::vector<Pattern::Match> Pattern::matches(Text text, std::size_t from, std::size_t until) {
  std::vector<Match> found;
  if (from < until) steps_left_ += kStepsPerByte * (until - from);
  while (from < until) {
    const std::optional<Match> sound = first_match({text, false}, from, until);
    const std::size_t gap_end = sound ? sound->begin : until;
    const Text before_sound = sound ? text.substr(0, sound->begin) : text;
    while (const auto spoilt = first_match({before_sound, true}, from, gap_end)) {
      found.push_back(*spoilt);
      from = spoilt->end;
    }
    if (!sound) break;
    found.push_back(*sound);
    from = sound->end;
  }
  return found;
}

char Pattern::literal_at(std::size_t part) const {
  return part < parts_.size() ? parts_[part].literal : '\0';
}

bool Pattern::is_field(std::size_t part) const {
  return part < parts_.size() &&
         (parts_[part].kind == Kind::kSize || parts_[part].kind == Kind::kCount);
}

bool Pattern::may_begin(Text text, std::size_t at) const {
  if (is_field(0)) return text[at] != ' ' && text[at] != '\t' && !is_inside_token(text, at);
  const bool is_inside_word = at > 0 && is_letter(text[at - 1]) && is_letter(text[at]);
  return lower(text[at]) == literal_at(0) && !is_inside_word;
}

std::optional<Pattern::Match> Pattern::first_match(Search search, std::size_t from,
                                                   std::size_t until) {
  for (std::size_t at = from; at < until; ++at) {
    if (!may_begin(search.text, at) || !match_rest(search, 0, at)) continue;
    search.match.begin = at;
    if (whole_number(search.match.size) || whole_number(search.match.count)) return search.match;
  }
  return std::nullopt;
}

// NOLINTBEGIN(misc-no-recursion): its depth is at most the length of the pattern
bool Pattern::match_rest(Search& search, std::size_t part, std::size_t at) {
  if (steps_left_-- == 0) throw std::invalid_argument("--pattern has too many {} for these lines");
  const Text text = search.text;
  for (; part < parts_.size() && parts_[part].kind == Kind::kLiteral; ++part, ++at) {
    if (lower(char_at(text, at)) != parts_[part].literal) return false;
  }
  if (part == parts_.size()) {
    search.match.end = at;
    return true;
  }
  if (is_field(part)) return match_field(search, part, at);
  if (parts_[part].kind == Kind::kBlank) return match_blank(search, part, at);
  // {} takes as little of the line as it can.
  for (; !match_rest(search, part + 1, at); ++at) {
    if (char_at(text, at) == '\n') return false;
  }
  return true;
}

// A blank may be missing, unless it keeps two words apart. A spoilt field is on the line of the
// words before it, or else an empty one would take the start of the next line.
bool Pattern::match_blank(Search& search, std::size_t part, std::size_t at) {
  const Text text = search.text;
  const bool stays_on_line = search.is_lenient && is_field(part + 1);
  const std::size_t next = after_blanks(text, at, stays_on_line ? " \t" : kBlanks);
  const bool is_needed = at > 0 && is_alphanumeric(text[at - 1]);
  if (next == at && is_needed && is_alphanumeric(char_at(text, at))) return false;
  return match_rest(search, part + 1, next);
}

bool Pattern::match_field(Search& search, std::size_t part, std::size_t at) {
  const Text text = search.text;
  const bool is_size = parts_[part].kind == Kind::kSize;
  const bool follows_anything = part > 0 && parts_[part - 1].kind == Kind::kAnything;
  at = after_blanks(text, at);
  if (follows_anything && is_inside_token(text, at)) return false;
  const auto try_length = [&](std::size_t length) {
    Text& field = is_size ? search.match.size : search.match.count;
    field = text.substr(at, length);
    const bool may_be_padded = literal_at(part + 1) != '\0';
    return match_rest(search, part + 1,
                      may_be_padded ? after_blanks(text, at + length) : at + length);
  };
  const std::size_t whole = whole_field_at(text, part, at);
  if (whole != 0 && try_length(whole)) return true;
  if (!search.is_lenient) return false;

  // A spoilt field at the end takes one word. Elsewhere it takes as little as it can, and only a
  // count between two other parts may have several words.
  const std::size_t word = std::min(text.find_first_of(kBlanks, at), text.size()) - at;
  if (part + 1 == parts_.size()) return try_length(word);
  const std::size_t line = std::min(text.find('\n', at), text.size()) - at;
  const std::size_t most = std::min(is_size || part == 0 ? word : line, kLongestBadField);
  for (std::size_t length = 0; length <= most; ++length) {
    const bool cuts_a_number = whole_number(text.substr(at, length)).has_value();
    const bool is_empty_lead = length == 0 && part == 0 && literal_at(1) == '\0';
    if (!cuts_a_number && !is_empty_lead && try_length(length)) return true;
  }
  return false;
}
// NOLINTEND(misc-no-recursion)

// Returns the length of the whole number, or the "?", that stands here for a field; or 0.
std::size_t Pattern::whole_field_at(Text text, std::size_t part, std::size_t at) const {
  const bool is_count = parts_[part].kind == Kind::kCount;
  if (is_count && char_at(text, at) == '?') return 1;
  const char next = literal_at(part + 1);
  const bool is_parted_by_bare_comma =
      next == ',' && (part + 2 >= parts_.size() || parts_[part + 2].kind != Kind::kBlank);
  Text number = text.substr(at);
  number = number.substr(0, number_at(number, 0, is_count && !is_parted_by_bare_comma));
  if (next != '\0' && contains(":-/x", {&next, 1})) number = number.substr(0, number.find(next));

  const char after = lower(char_at(text, at + number.size()));
  const bool has_decimals = after == ',' && is_digit(char_at(text, at + number.size() + 1));
  const bool runs_on = after != next && (is_letter(after) || has_decimals);
  return whole_number(number) && !runs_on ? number.size() : 0;
}

std::string pattern_for(Text line, Text size, Text count) {
  const bool is_size_first = size.data() < count.data();
  const Text first = is_size_first ? size : count;
  const Text second = is_size_first ? count : size;
  const Text between(first.end(), second.begin());

  std::string pattern(lead_in({line.begin(), first.begin()}));
  pattern += is_size_first ? "{n}" : "{count}";
  const auto* copied = between.begin();
  for (const Text other : numbers_in(between)) {
    pattern.append(copied, other.begin()).append("{}");
    copied = other.end();
  }
  pattern.append(copied, between.end()).append(is_size_first ? "{count}" : "{n}");

  // Padding and plurals change from line to line.
  pattern = replaced(std::string(trimmed(pattern)), "\t", " ");
  const auto are_blanks = [](char a, char b) { return a == ' ' && b == ' '; };
  pattern.erase(std::unique(pattern.begin(), pattern.end(), are_blanks), pattern.end());
  if (is_size_first) return pattern;
  return replaced(replaced(pattern, "solutions", "solution"), "solution", "solution{}");
}

}  // namespace nqueens::app::readers
