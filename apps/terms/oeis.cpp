#include "apps/terms/oeis.hpp"

#include <algorithm>
#include <utility>

#include "apps/terms/numbers.hpp"
#include "apps/terms/table.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app::terms {
namespace {

constexpr std::size_t kNumberLength = 7;

bool starts_with_sequence_number(std::string_view text) {
  return text.size() >= kNumberLength && text[0] == 'A' &&
         is_digits(text.substr(1, kNumberLength - 1));
}

}  // namespace

bool OeisReader::read(std::string_view text, std::size_t line) {
  if (text.size() > 2 && text[0] == '%' && text[1] >= 'A' && (text[2] == ' ' || text[2] == '\t')) {
    internal_ = true;
    read_internal(text, line);
  }
  return internal_ || (starts_with_sequence_number(text) && read_stripped(text, line));
}

bool OeisReader::read_stripped(std::string_view text, std::size_t line) {
  const std::string_view number = text.substr(0, kNumberLength);
  std::string_view rest = trimmed(text.substr(kNumberLength));
  if (rest.starts_with(':') || rest.starts_with('=')) rest = trimmed(rest.substr(1));
  if (rest.empty() || !contains(",;0123456789", rest.substr(0, 1))) return false;
  if (number == collector_.sequence()) {
    close_list();
    // A number before the list is its offset, as in "A000170 0 1,1,0,0".
    const std::size_t blank = rest.find(' ');
    if (blank < 3 && is_digits(rest.substr(0, blank)) &&
        has_digit(trimmed(rest.substr(blank)).substr(0, 1)) && contains(rest, ",")) {
      first_ = std::stoi(std::string(rest.substr(0, blank)));
      rest.remove_prefix(blank);
    }
    append(rest, line);
    close_list();
  } else if (number == collector_.sequence(false)) {
    other_sequence_at_ = line;
  }
  return true;
}

void OeisReader::read_internal(std::string_view text, std::size_t line) {
  const char tag = text[1];
  std::string_view rest = trimmed(text.substr(2));
  if (starts_with_sequence_number(rest)) {
    if (rest.starts_with(collector_.sequence(false))) {
      other_sequence_at_ = line;
    }
    if (!rest.starts_with(collector_.sequence())) return;
    rest.remove_prefix(kNumberLength);
  }
  if (tag == 'S' && !terms_.empty()) close_list();
  if (tag == 'S' || tag == 'T' || tag == 'U') append(rest, line);
  if (tag != 'O') return;
  const auto offset = collector_.term(rest.substr(0, rest.find_first_of(",;")), line).value;
  if (!offset || *offset > kMostTerms) collector_.fail(line, in_quotes(rest) + " is not an offset");
  first_ = static_cast<int>(offset->value());
}

void OeisReader::append(std::string_view list, std::size_t line) {
  for (const std::string& item : list_items(normalised(list))) {
    if (terms_.size() == kMostTerms) collector_.fail(line, "too many terms");
    terms_.push_back(collector_.term(item, line));
  }
}

// A file of many sequences has the other one too, which is worth a word only if it is all there is.
void OeisReader::finish() {
  close_list();
  if (!found_ && other_sequence_at_ != 0)
    collector_.skips(other_sequence_at_, false, !collector_.unique());
}

void OeisReader::close_list() {
  found_ = found_ || !terms_.empty();
  // With no offset stated, the sequence's own is known by its first terms; older copies lack a(0).
  if (!first_ && terms_.size() > 1 && terms_[0].value == Count(1)) {
    first_ = terms_[1].value == Count(0) || collector_.unique() ? 1 : 0;
  }
  collector_.add_list(std::exchange(terms_, {}), std::exchange(first_, std::nullopt));
}

}  // namespace nqueens::app::terms
