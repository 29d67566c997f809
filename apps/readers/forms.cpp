#include "apps/readers/forms.hpp"

#include "apps/readers/advice.hpp"

namespace nqueens::app::readers {
namespace {

void read_plain_text(Lines& lines, Terms& terms) {
  const Line* const first = lines.peek();
  if (first != nullptr && first->text.starts_with("# A002562") && !terms.wanted().unique)
    throw Refusal{first->number, "it counts classes; add --unique", /*is_final=*/true};
  TextLines text(lines);
  const bool is_all_comments = text.peek() == nullptr && text.has_met_a_comment();
  if (is_all_comments) throw Refusal{0, "it has no term: every line is a comment", true};
  if (!read_bare_list(text, terms)) read_text(text, terms);
}

}  // namespace

Outcome read_any_form(Lines& lines, const Wanted& wanted) {
  Terms terms(wanted);
  bool has_left_rows = false;
  if (!wanted.pattern.empty()) {
    has_left_rows = read_by_pattern(lines, terms);
  } else if (!read_oeis(lines, terms) && !read_json(lines, terms)) {
    read_plain_text(lines, terms);
  }
  Reading reading = terms.finish();
  if (!reading.terms.empty()) return {std::move(reading), has_left_rows};

  std::string cause = "it has no term";
  if (!wanted.pattern.empty()) cause = "nothing in it matches " + in_quotes(wanted.pattern);
  if (!wanted.column.empty() && !reading.notes.empty())
    cause = "no table has the column " + in_quotes(wanted.column) + "; " + reading.notes.back();
  throw Refusal{0, cause, /*is_final=*/true};
}

Reading read_terms(LineReader& input, const Wanted& wanted) {
  Lines lines(input, /*keeps_text=*/wanted.pattern.empty());
  try {
    return read_any_form(lines, wanted).reading;
  } catch (const Refusal& refusal) {
    if (refusal.is_final) input.reject(refusal.cause, refusal.line);
    input.reject(refusal.cause + "; " + advice_on(refusal, lines.whole_text(), wanted),
                 refusal.line);
  }
}

}  // namespace nqueens::app::readers
