#include "apps/solutions/rows.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "parallel/text/strings.hpp"
#include "core/board/board.hpp"

namespace nqueens::app::solutions {
namespace {

enum Class : std::uint8_t { kForeign, kBlank, kClosing, kDigit, kFree, kQueen };

constexpr auto kClasses = [] {
  std::array<Class, 256> classes{};
  const auto set = [&](std::string_view characters, Class to) {
    for (const unsigned char c : characters) classes[c] = to;
  };
  set(" \t\v,;|\"'[({", kBlank);
  set("])}", kClosing);
  set(kDigits, kDigit);
  set("._-*#xX", kFree);
  set("Qq", kQueen);
  return classes;
}();

Class class_of(char c) { return kClasses[static_cast<unsigned char>(c)]; }

/// A row of 0 and 1 is a drawing from three squares up; below that it could be a solution.
bool read_squares(std::string_view text, Line& line) {
  line.width = 0;
  line.numbers.clear();
  std::size_t digits = 0;
  for (const char c : text) {
    const Class kind = class_of(c);
    if (kind == kForeign || (kind == kDigit && c > '1')) return false;
    digits += kind == kDigit ? 1 : 0;
    if (kind == kQueen || c == '1') line.numbers.push_back(static_cast<int>(line.width));
    line.width += kind >= kDigit ? 1 : 0;
  }
  return line.width > 0 && (digits == 0 || (digits == line.width && digits > 2));
}

/// Closing brackets part several solutions on one line. Returns false if their lengths differ.
bool read_numbers(std::string_view text, Line& line) {
  constexpr int kMost = 1'000'000'000 / 10;
  line.width = 0;
  line.numbers.clear();
  bool in_number = false;
  std::size_t closed = 0;
  const auto close = [&] {
    const std::size_t length = line.numbers.size() - std::exchange(closed, line.numbers.size());
    if (line.width == 0) line.width = length;
    return length == 0 || length == line.width;
  };
  for (const char c : text) {
    const Class kind = class_of(c);
    if (kind == kDigit && !in_number) line.numbers.push_back(0);
    if (kind == kDigit) line.numbers.back() = std::min(line.numbers.back(), kMost) * 10 + (c - '0');
    if (kind != kDigit && kind != kBlank && (kind != kClosing || !close())) return false;
    in_number = kind == kDigit;
  }
  return close();
}

/// Without what numbers or names the solution, as in "<7>", "Solution 7:", "q =", "7." or "7)".
std::string_view without_label(std::string_view text) {
  text = trimmed(text);
  if (const std::size_t end = text.find_first_of(":>="); end != std::string_view::npos)
    return text.substr(end + 1);
  const std::size_t end = text.find_first_not_of("#0123456789");
  return end > 0 && end != std::string_view::npos &&
                 (text.substr(end, 2) == ". " || text.substr(end, 2) == ") ")
             ? text.substr(end + 2)
             : text;
}

/// The most small numbers that stand together, with no word of two letters or more between them.
/// Numbers that all rise by one are a header, as in "r1,r2,r3".
std::size_t longest_run(std::string_view text) {
  std::size_t longest = 0, run = 0;
  std::vector<int> small;
  for (const std::string& word : words_of(text)) {
    if (!has_digit(word)) {
      run = word.size() > 1 ? 0 : run;
    } else if (contains(word, ",") || std::ranges::count(word, '-') > 2) {
      run += 1 + std::ranges::count_if(word, [](char c) { return c == ',' || c == '-'; });
    } else if (word.size() <= 2 || word.ends_with(".0")) {
      ++run;
      small.push_back(std::atoi(word.c_str()));
    }
    longest = std::max(longest, run);
  }
  const bool rising =
      std::ranges::adjacent_find(small, [](int a, int b) { return b != a + 1; }) == small.end();
  return rising && small.size() == longest ? 0 : longest;
}

/// Up to N=10 a solution may be written with no blanks, as in 15863724. No total is that long.
bool read_packed(std::string_view text, int n, Line& line) {
  const std::string_view digits = trimmed(text);
  if (!is_digits(digits) || digits.size() < 4 || digits.size() > 10) return false;
  std::string sorted(digits);
  std::ranges::sort(sorted);
  if (n >= 0 ? std::ssize(digits) != n
             : !kDigits.starts_with(sorted) && !kDigits.substr(1).starts_with(sorted))
    return false;
  line.numbers.clear();
  for (const char digit : digits) line.numbers.push_back(digit - '0');
  line.width = digits.size();
  return true;
}

Line::Kind kind_of(std::string_view text, int n, Line& line) {
  if (read_squares(text, line)) return Line::kSquares;
  if (read_numbers(text, line) && line.width > 1) return Line::kNumbers;
  const std::string plain = normalised(text);
  const std::string_view body = without_label(plain);
  const bool labelled = body.size() < trimmed(plain).size();
  if (read_packed(body, n, line)) return Line::kNumbers;
  // After a label, a few numbers are a remark, such as "total: 14,200" or "board: 8 8".
  const std::size_t enough = std::max(3, n / 2 + 1);
  if (read_numbers(body, line) && line.width > 1 &&
      (!labelled || line.width >= enough || std::ssize(line.numbers) == n))
    return Line::kNumbers;
  if (n == 1 && line.width == 1 && (!labelled || plain.starts_with('<'))) return Line::kNumbers;
  return longest_run(plain) >= enough ? Line::kUnreadable : Line::kOther;
}

}  // namespace

void classify(std::string_view text, int n, Line& line) { line.kind = kind_of(text, n, line); }

bool is_a_solution(std::string_view text) {
  Line line;
  if (text.size() > 200 || !read_numbers(without_label(text), line) || line.width < 5 ||
      line.width > kLargestBoard)
    return false;
  const auto n = static_cast<int>(line.width);
  const int base = std::min(1, *std::min_element(line.numbers.begin(), line.numbers.begin() + n));
  Board board(n);
  for (int row = 0; row < n; ++row) {
    if (line.numbers[row] - base >= n) return false;
    board.place(row, line.numbers[row] - base);
  }
  return !board.is_dead();
}

}  // namespace nqueens::app::solutions
