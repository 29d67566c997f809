#include "apps/solutions/claims.hpp"

#include <algorithm>
#include <utility>

#include "core/text/rows.hpp"

namespace nqueens::app::solutions {
namespace {

using Word = TextRow::Word;

/// The most small numbers that stand together, with no word of two letters or more between them.
std::size_t longest_run(std::string_view text) {
  std::size_t longest = 0, run = 0;
  for (const std::string& word : words_of(text)) {
    const auto dashes = static_cast<std::size_t>(std::ranges::count(word, '-'));
    run = !has_digit(word) ? (word.size() > 1 ? 0 : run)
          : dashes > 2     ? run + dashes + 1
                           : run + (word.size() <= 2 ? 1 : 0);
    longest = std::max(longest, run);
  }
  return longest;
}

/// Marks, or 0 and 1, with perhaps a name at either end.
bool is_drawn(const TextRow& row) {
  if (row.count(Word::kMarks) == 0 && row.words.size() < 6) {
    return row.text.size() > 2 && is_of(row.text, "01") &&
           (row.words.size() == 1 || row.words.size() == row.text.size());
  }
  const std::size_t inner = row.words.size() < 3 ? 0 : row.words.size() - 2;
  return std::ranges::all_of(std::span(row.words).subspan(1, inner), [](Word word) {
    return word.kind == Word::kMarks || (word.kind == Word::kNumber && word.value <= 1);
  });
}

/// Where no Q or 1 is drawn, the queen is the one square of her row that is unlike the others.
int column_of_queen(std::string_view squares, bool has_queens) {
  int column = Claim::kNoQueen, queens = 0;
  for (std::size_t i = 0; i < squares.size(); ++i) {
    const bool is_queen = has_queens ? contains("q1", squares.substr(i, 1))
                                     : std::ranges::count(squares, squares[i]) == 1;
    if (is_queen) column = static_cast<int>(i) + 1, ++queens;
  }
  return queens == 1 ? column : Claim::kNoQueen;
}

class ClaimReader {
 public:
  ClaimReader(LineReader& lines, int n, const std::function<void(const Claim&)>& take)
      : lines_(lines), n_(n), width_(std::max(n, 0)), take_(take) {}

  void take_line(std::string_view text) {
    const std::span<TextRow> rows = scanner_.scan(text, lines_.number());
    text_ = text;
    used_ = false;
    for (TextRow& row : rows) take_row(row, rows.size() == 1 && scanner_.prose().empty());
    if (text.empty() || (!used_ && !scanner_.prose().empty())) settle();
    if (!used_ && !scanner_.prose().empty() &&
        longest_run(text) > std::max<std::size_t>(2, width_ / 2))
      refuse();
    if (!used_ && ++passed_over_ > 10'000 + 2'000 * claims_)
      lines_.reject("so many lines are no solutions that this is no list of them");
  }

  std::size_t header_line = 0;

 private:
  [[noreturn]] void refuse() const {
    lines_.reject(in_quotes(text_) + " looks like a solution, but cannot be read as one");
  }

  void give(const Claim& claim) {
    claims_ += claim.form == Claim::kDigits || claim.form == Claim::kRemark ? 0 : 1;
    if (claim.form == Claim::kNumbers) width_ = claim.values.size();
    take_(claim);
  }

  void take_row(TextRow& row, bool alone) {
    const bool in_prose = !scanner_.prose().empty();
    const std::size_t size = row.words.size();
    // A row of any other kind parts the pairs before it from those after it.
    row.follows = std::exchange(after_pair_, size == 2) && row.follows;
    if (row.named && (size != 2 || row.depth == 0)) return;
    if (row.is_ruler() && row.depth == 0) return take_ruler(row);
    // In a list that is not drawn, 100 is a number.
    if (is_drawn(row) && (size > 1 || row.count(Word::kMarks) > 0 || claims_ == 0 ||
                          last_drawn_ > 0 || !drawing_.empty())) {
      const bool has_queen =
          row.text.size() > 3 && row.text.find_first_of("q1x") != std::string::npos;
      if (!in_prose || (has_queen && size + row.count(Word::kMarks) > 1)) take_squares(row);
      return;
    }
    take_undrawn(row, alone);
  }

  void take_undrawn(TextRow& row, bool alone) {
    const std::size_t size = row.words.size();
    // A bullet, or the dots with which a list trails off.
    if (row.words[0].kind == Word::kMarks && row.text[0] != '#') row.words.erase(row.words.begin());
    if (!row.words.empty() && row.words.back().kind == Word::kMarks) row.words.pop_back();
    if (row.words.empty()) return;
    if (row.count(row.words[0].kind) != row.words.size() || row.words[0].kind == Word::kMarks) {
      if (row.count(Word::kNumber) > 2) refuse();
      return;
    }
    if (size == 2 && (row.depth > 0 || (alone && n_ != 2))) return take_pair(row);
    if (size == 1 && alone && row.text.size() <= 2 && n_ != 1 && is_digits(row.text))
      return take_single(row);
    if (ruler_line_ != 0 && size == ruler_size_ + 1) header_line = std::exchange(ruler_line_, 0);
    take_numbers(row, size);
  }

  /// `size` counts any marks that stood at the row's ends too.
  void take_numbers(const TextRow& row, std::size_t size) {
    const bool in_prose = !scanner_.prose().empty();
    if (size > 3 || !in_prose) settle();
    claim_.values.clear();
    claim_.line = row.line;
    claim_.word = scanner_.prose();
    if (size == 1 && (n_ != 1 || in_prose)) {
      if (!is_digits(row.text) || (in_prose && row.text.size() < 4)) return;
      for (const char digit : row.text) claim_.values.push_back(digit - '0');
      claim_.form = Claim::kDigits;
    } else {
      for (const Word& word : row.words) claim_.values.push_back(word.value);
      claim_.form = size < 4 && in_prose ? Claim::kRemark : Claim::kNumbers;
    }
    used_ = used_ || claim_.form == Claim::kNumbers || std::ssize(claim_.values) > 3;
    give(claim_);
  }

  // Beside a drawing it names the columns. Anywhere else it is held until that is known.
  void take_ruler(const TextRow& row) {
    const bool beside_drawing = last_drawn_ + 2 >= row.line && last_drawn_ > 0 && drawing_.empty();
    settle();
    used_ = true;
    if (beside_drawing || row.count(Word::kNumber) == 0) return;
    if (claims_ == 0 && text_.find_first_of(",;\t|") != std::string::npos) {
      header_line = row.line;
    } else {
      ruler_line_ = row.line, ruler_size_ = row.words.size();
    }
  }

  // Pairs are one solution while they share a line, or outer brackets, or have a line each.
  void take_pair(const TextRow& row) {
    const std::size_t pairs = gathered_.values.size() / 2;
    const bool goes_on =
        gathered_.form == Claim::kPairs && row.follows &&
        (row.line == last_gathered_ || row.depth > 1 || row.line == gathered_.line + pairs);
    gather(Claim::kPairs, row, goes_on);
  }

  void take_single(const TextRow& row) {
    gather(Claim::kNumbers, row,
           gathered_.form == Claim::kNumbers && row.line == last_gathered_ + 1);
  }

  void gather(Claim::Form form, const TextRow& row, bool goes_on) {
    if (!goes_on || gathered_.values.empty()) settle(), gathered_ = {form, {}, row.line};
    for (const Word& word : row.words) gathered_.values.push_back(word.value);
    if (gathered_.values.size() > 64)
      lines_.reject("a solution has at most 32 columns", gathered_.line);
    last_gathered_ = row.line;
    bare_pair_ = form == Claim::kPairs && row.depth == 0 && !is_grouped_number(text_);
    used_ = true;
  }

  /// A total such as 14,200.
  static bool is_grouped_number(std::string_view text) {
    return words_of(text).size() == 1 && text.size() > 4 && text[text.size() - 4] == ',';
  }

  void take_squares(const TextRow& row) {
    // A rule has one kind of mark, and is not as wide as the rows or has no free square's mark.
    const bool is_plain = is_of(row.text, row.text.substr(0, 1)) && row.text != "q";
    const std::size_t width = drawing_.empty() ? n_ : drawing_[0].text.size();
    if (is_plain && ((drawing_.empty() && !is_of(row.text, "._0")) ||
                     (width != SIZE_MAX && row.text.size() != width)))
      return;
    if (drawing_.size() == 1 && row.text.size() != width && has_only_a_rule()) drawing_.clear();
    ruler_line_ = 0;
    if (drawing_.empty()) settle();
    drawing_.push_back(row);
    used_ = true;
    if (drawing_.size() < squares_of(row, drawing_).size() && drawing_.size() <= 32) return;
    Claim claim{Claim::kDrawing, {}, drawing_[0].line};
    const bool has_queens = std::ranges::any_of(drawing_, [&](const TextRow& one) {
      return squares_of(one, drawing_).find_first_of("q1") != std::string_view::npos;
    });
    for (const TextRow& one : drawing_) {
      const std::string_view squares = squares_of(one, drawing_);
      if (squares.size() != drawing_.size() || !is_of(squares, kSquareMarks))
        lines_.reject("the rows of this drawing do not make a square", claim.line);
      claim.values.push_back(column_of_queen(squares, has_queens));
    }
    drawing_.clear();
    last_drawn_ = row.line;
    give(claim);
  }

  [[nodiscard]] bool has_only_a_rule() const {
    return drawing_.size() == 1 && is_of(drawing_[0].text, drawing_[0].text.substr(0, 1));
  }

  /// Something else begins, so whatever is open must be whole.
  void settle() {
    if (!drawing_.empty() && !has_only_a_rule())
      lines_.reject("the drawing ends after " + std::to_string(drawing_.size()) + " of its rows",
                    drawing_[0].line);
    drawing_.clear();
    if (ruler_line_ != 0)
      lines_.reject(
          "the numbers count up, so they may be a header or a wrong solution; remove a header",
          ruler_line_);
    const std::vector<int>& values = gathered_.values;
    // One pair is a remark, unless it is bare and comes after a solution. Those of a header such as
    // r1,r2,r3 all have one letter.
    const bool is_header = gathered_.form == Claim::kPairs && claims_ == 0 && values.size() > 5 &&
                           values[1] == values[3] && values[3] == values[5];
    if (values.size() == 2 && bare_pair_ && claims_ > 0) gathered_.form = Claim::kNumbers;
    if ((values.size() > 3 || (values.size() == 2 && bare_pair_ && claims_ > 0)) && !is_header)
      give(gathered_);
    gathered_.values.clear();
  }

  LineReader& lines_;
  int n_;
  std::size_t width_;  ///< of the latest row of numbers
  const std::function<void(const Claim&)>& take_;
  RowScanner scanner_;
  std::string_view text_;
  bool used_ = false, bare_pair_ = false, after_pair_ = false;
  Claim claim_{}, gathered_{};
  std::vector<TextRow> drawing_;
  std::size_t claims_ = 0, passed_over_ = 0, last_gathered_ = 0, last_drawn_ = 0, ruler_line_ = 0,
              ruler_size_ = 0;
};

}  // namespace

std::size_t read_claims(LineReader& lines, int n, const std::function<void(const Claim&)>& take) {
  ClaimReader reader(lines, n, take);
  while (const auto text = lines.next_text()) {
    if (text->starts_with("<svg"))
      lines.reject("a picture cannot be checked; list the solutions in another format");
    reader.take_line(*text);
  }
  reader.take_line("");
  return reader.header_line;
}

}  // namespace nqueens::app::solutions
