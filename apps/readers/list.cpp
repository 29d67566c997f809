// Reads a list of solutions. It decides whether each line is drawn, written, a frame or a comment.
#include <algorithm>
#include <utility>

#include "apps/readers/drawings.hpp"
#include "apps/readers/lines.hpp"
#include "apps/readers/written_rows.hpp"
#include "core/text/drawing.hpp"

namespace nqueens::app::readers {
namespace {

class ListReader {
 public:
  ListReader(const LineReader& input, Solutions& solutions)
      : input_(input), drawings_(input, solutions), written_(solutions) {}

  void take_line(Text text) {
    if (!is_plain_row(text) && (take_drawn_line(text) || is_frame(text) || is_remark(text))) return;
    end_drawing();
    const bool was_drawn = std::exchange(was_drawn_, false);
    if (written_.is_in_brackets() || !is_ruler(trimmed(text))) {
      written_.take_line(text, input_.number());
    } else if (!was_drawn) {
      ruler_ = {input_.number(), std::string(text)};
    }
  }

  void finish() {
    end_drawing();
    if (written_.is_in_brackets())
      input_.reject("a bracket is never closed; the list may have been cut short");
  }

 private:
  /// Most lines of a long list are plain rows of columns, which this spares the other tests.
  static bool is_plain_row(Text text) {
    const auto is_plain = [](char c) { return is_digit(c) || c == ' ' || c == ','; };
    return std::ranges::all_of(text, is_plain) && !is_of(text, "01 ,");
  }

  /// Returns whether the line draws any rows. It may have a label before them.
  bool take_drawn_line(Text text) {
    if (written_.is_in_a_run()) return false;
    const std::size_t numbering = written_.is_in_brackets() ? 0 : length_of_numbering(text);
    const std::size_t label = std::max(text.find_last_of(":=>") + 1, numbering);
    const Cells rows = drawings_.rows_in(text.substr(label));
    if (rows.empty()) return false;
    if (label > numbering) written_.take_line(text.substr(0, label), input_.number());
    written_.count_brackets(text.substr(label));
    for (const std::string& row : rows) drawings_.take_row(row);
    ruler_.reset();
    was_drawn_ = true;
    return true;
  }

  [[nodiscard]] bool is_frame(Text text) const {
    return !has_digit(text) && !has_letter(text) && !written_.is_in_brackets() &&
           !contains(text, "[");
  }

  /// A comment needs a word. Numbers alone after a # may be a solution.
  static bool is_remark(Text text) {
    text = trimmed(text);
    return (text.starts_with('#') || text.starts_with("//")) && has_letter(text);
  }

  /// A line such as "1 2 3 4" names the columns if it is next to a drawing, and is otherwise a row.
  void end_drawing() {
    drawings_.check_complete();
    if (const auto held = std::exchange(ruler_, std::nullopt))
      written_.take_line(held->text, held->number);
  }

  const LineReader& input_;
  Drawings drawings_;
  WrittenRows written_;
  std::optional<Line> ruler_;  ///< it waits for the next line to show what it is
  bool was_drawn_ = false;     ///< whether the last line was
};

}  // namespace

std::vector<StatedTotal> read_list(LineReader& input, std::optional<int> size, const Visit& visit) {
  constexpr std::size_t kLongestGap = 10'000;
  Solutions solutions(input, size, visit);
  ListReader reader(input, solutions);
  while (const auto line = input.next_text()) {
    if (line->starts_with("<svg")) solutions.refuse("it is a picture", input.number());
    if (input.number() > solutions.last_line() + kLongestGap)
      input.reject("it is no list of solutions");
    reader.take_line(*line);
  }
  reader.finish();
  return solutions.finish();
}

}  // namespace nqueens::app::readers
