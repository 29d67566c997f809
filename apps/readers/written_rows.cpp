#include "apps/readers/written_rows.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::app::readers {
namespace {

constexpr std::size_t kLongestRun = 64;

}  // namespace

std::size_t length_of_numbering(Text line) {
  const std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
  const std::size_t end =
      std::find_if_not(line.begin() + start, line.end(), is_digit) - line.begin();
  if (end == start) return 0;
  const Text mark = trimmed(line.substr(end, 2));
  // In "2. 4. 1. 3." each number has its point.
  const bool ends_with_point =
      line.size() > end + 1 && line.back() == '.' && is_digit(line[line.size() - 2]);
  return mark == ")" || (mark == "." && !ends_with_point) ? end + 1 : 0;
}

void WrittenRows::take_line(Text text, std::size_t line) {
  line_ = line;
  if (depth_ == 0) {
    text = trimmed(text);
    if (is_digits(text) && solutions_.size() != 1) return solutions_.add_lone_number(text, line);
    text.remove_prefix(length_of_numbering(text));
  }
  tokenize(text, tokens_);
  for (std::size_t place = 0; place < tokens_.size(); ++place) take_token(place);
  if (depth_ > 0) return;
  end_run(/*is_in_brackets=*/false);
  end_squares();
}

void WrittenRows::count_brackets(Text text) {
  depth_ = std::max(0L, depth_ + std::ranges::count(text, '[') - std::ranges::count(text, ']'));
}

// In {"row": 1, "col": 3} the names and the colons do not end the run.
bool WrittenRows::is_field_name(std::size_t place) const {
  return depth_ > 0 && place < tokens_.size() &&
         is_among(tokens_[place].text, " row col column r c x y ");
}

void WrittenRows::take_token(std::size_t place) {
  const Token& token = tokens_[place];
  switch (token.kind) {
    case Token::Kind::kWhole:
      if (run_.empty()) {
        run_line_ = line_;
        run_place_ = place;
      }
      run_.push_back(token.value);
      break;
    case Token::Kind::kOtherNumber:
      check_other_number(place);
      end_run(/*is_in_brackets=*/false);
      break;
    case Token::Kind::kSquare:
      end_run(/*is_in_brackets=*/false);
      take_square(token.text);
      break;
    case Token::Kind::kWord:
    case Token::Kind::kLabelMark:
      if (!is_field_name(place) && !is_field_name(place - 1)) end_run(/*is_in_brackets=*/false);
      break;
    case Token::Kind::kOpening:
      end_run(/*is_in_brackets=*/false);
      ++depth_;
      break;
    case Token::Kind::kClosing:
      end_run(depth_ > 0);
      depth_ = std::max(depth_ - 1, 0L);
      if (depth_ + 1 < squares_depth_) end_squares();
      break;
  }
  if (run_.size() + squares_.size() > kLongestRun)
    solutions_.refuse("it has more than 64 columns", line_);
}

void WrittenRows::check_other_number(std::size_t place) const {
  const LoneNumber meaning = meaning_of_number(tokens_, place);
  const std::string shown = in_quotes(tokens_[place].text);
  if (meaning == LoneNumber::kTotal) solutions_.refuse(shown + " cannot be a total", line_);
  if (meaning == LoneNumber::kUnknown && !is_in_title(place))
    solutions_.refuse(shown + " is no column", line_);
}

void WrittenRows::take_square(Text name) {
  squares_.push_back({board_size(name.substr(1)).value(), (name[0] | 32) - 'a' + 1});
}

void WrittenRows::end_run(bool is_in_brackets) {
  if (run_.empty()) return;
  if (run_.size() == 2 && is_in_brackets) {
    squares_.push_back({run_[0], run_[1]});
    squares_depth_ = depth_;
  } else if (run_.size() > 1 || run_line_ != line_) {
    solutions_.add_columns(run_, run_line_);
  } else {
    take_lone_number(run_place_);
  }
  run_.clear();
}

// Above the first solution, a number that follows a word is part of the title.
bool WrittenRows::is_in_title(std::size_t place) const {
  const auto is_word = [](const Token& token) {
    return token.kind == Token::Kind::kWord && has_letter(token.text);
  };
  std::size_t before = place;
  while (before > 0 && tokens_[before - 1].kind == Token::Kind::kLabelMark) --before;
  const bool follows_word = before > 0 && is_word(tokens_[before - 1]);
  const bool leads_words = place == 0 && tokens_.size() > 1 && is_word(tokens_[1]);
  return solutions_.last_line() == 0 && (follows_word || leads_words);
}

void WrittenRows::take_lone_number(std::size_t place) {
  const Token& token = tokens_[place];
  const LoneNumber meaning = meaning_of_number(tokens_, place);
  if (meaning == LoneNumber::kTotal) return solutions_.add_total(*whole_number(token.text), line_);
  if (meaning == LoneNumber::kLabel) return;
  if (meaning == LoneNumber::kSize && solutions_.size().value_or(token.value) == token.value)
    return;
  if (solutions_.size() == 1) return solutions_.add_columns(run_, line_);
  if (meaning == LoneNumber::kUnknown && is_in_title(place)) return;
  solutions_.refuse(in_quotes(token.text) +
                        " is no solution, label or total; start the line with # if it is a remark",
                    line_);
}

// Each square is a row and then a column, in any order.
void WrittenRows::end_squares() {
  const bool are_like_chess = std::exchange(squares_depth_, 0) == 0;
  if (squares_.empty()) return;
  const std::vector<Square> squares = std::exchange(squares_, {});
  // A header such as q1 q2 q3 q4 has a letter that is no column of the board.
  const auto is_off_board = [&](Square square) { return square.column > std::ssize(squares); };
  const bool is_header =
      are_like_chess && solutions_.last_line() == 0 && std::ranges::all_of(squares, is_off_board);
  if (is_header) return;

  const int first_row = std::min(std::ranges::min(squares, {}, &Square::row).row, 1);
  std::vector<int> columns(squares.size(), Listed::kNoQueen);
  for (const auto& [row, column] : squares) {
    if (row - first_row < std::ssize(columns)) columns[row - first_row] = column;
  }
  solutions_.add_columns(columns, line_);
}

}  // namespace nqueens::app::readers
