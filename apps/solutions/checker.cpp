#include "apps/solutions/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <span>

#include "apps/solutions/rows.hpp"
#include "core/basics/count.hpp"
#include "parallel/text/line_reader.hpp"

namespace nqueens::app::solutions {
namespace {

constexpr std::size_t kMostNamed = 5;

/// A solution's place among the permutations, which is under 2^118, and its line.
struct [[gnu::packed]] Seen {
  std::uint64_t high, low;
  std::uint32_t line;

  bool operator<(const Seen& other) const {
    return high != other.high ? high < other.high
           : low != other.low ? low < other.low
                              : line < other.line;
  }
};

Seen seen_as(const Placement& queens, int n, std::size_t line) {
  Count::Value rank = 0;
  Mask unused = first_bits(n);
  for (int row = 0; row < n; unused ^= bit(queens[row++]))
    rank = rank * (n - row) + std::popcount(unused & first_bits(queens[row]));
  return {static_cast<std::uint64_t>(rank >> 64), static_cast<std::uint64_t>(rank),
          static_cast<std::uint32_t>(line)};
}

Placement least_image(const Placement& queens, int n) {
  Placement least = queens;
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    Placement image{};
    for (int row = 0; row < n; ++row) {
      const Square square = image_of({row, queens[row]}, symmetry, n);
      image[square.row] = static_cast<std::uint8_t>(square.column);
    }
    least = std::min(least, image);
  }
  return least;
}

/// Why these columns, which count from `base`, are no solution; empty if they are one.
std::string fault_of(std::span<const int> columns, int base, const Board& board,
                     Placement& queens) {
  const int n = board.size();
  std::uint64_t taken = 0, falling = 0, rising = 0;
  for (int row = 0; row < n; ++row) {
    if (columns[row] < 0) return fmt::format("row {} does not have one queen", row + 1);
    const int column = columns[row] - base;
    if (column < 0 || column >= n)
      return fmt::format("{} is not from {} to {}", columns[row], base, n - 1 + base);
    if (!has(board.allowed(row), column))
      return fmt::format("the board allows no queen where row {} has hers", row + 1);
    const std::uint64_t queen = std::uint64_t{1} << column;
    if (((taken | falling >> (n - 1 - row) | rising >> row) & queen) != 0)
      return fmt::format("the queen of row {} is attacked", row + 1);
    taken |= queen, falling |= queen << (n - 1 - row), rising |= queen << row;
    queens[row] = static_cast<std::uint8_t>(column);
  }
  return "";
}

class Checker {
 public:
  Checker(LineReader& lines, const std::optional<Problem>& problem, bool unique)
      : lines_(lines), problem_(problem), unique_(unique) {}

  void take(std::string_view text) {
    classify(text, problem_ ? problem_->size() : -1, line_);
    // A rule between drawings has only one kind of mark, and no queen.
    const bool is_rule = line_.kind == Line::kSquares && line_.numbers.empty() && drawn_.empty() &&
                         (text.find_first_of("._0") == std::string_view::npos ||
                          (problem_ && line_.width != static_cast<std::size_t>(problem_->size())));
    if (line_.kind == Line::kUnreadable)
      lines_.reject(in_quotes(text) + " looks like a solution, but cannot be read as one");
    if (line_.kind == Line::kOther || is_rule) return pass_over(text);
    if (!problem_ && line_.width > kLargestBoard)
      lines_.reject("a solution has at most 32 columns");
    if (!problem_) problem_ = static_cast<int>(line_.width);
    if (line_.width != static_cast<std::size_t>(problem_->size())) {
      if (line_.kind == Line::kNumbers && is_grouped_number(text)) return pass_over(text);
      lines_.reject(fmt::format("it has {} columns, but N is {}", line_.width, problem_->size()));
    }
    if (line_.kind == Line::kSquares) return take_squares();
    check_nothing_is_half_drawn();
    for (std::span<const int> rest = line_.numbers; !rest.empty(); rest = rest.subspan(line_.width))
      take_numbers(rest.first(line_.width));
  }

  Findings finish() {
    check_nothing_is_half_drawn();
    if (!problem_)
      throw std::invalid_argument(lines_.name() + " has no solution to tell its size by; give N");
    std::sort(seen_.begin(), seen_.end());
    std::map<std::size_t, std::string> repeats;
    for (auto first = seen_.begin(), next = first; next != seen_.end(); ++next) {
      if (next->high != first->high || next->low != first->low) first = next;
      if (next == first) continue;
      ++findings_.repeated;
      if (repeats.size() < kMostNamed || next->line < repeats.rbegin()->first)
        repeats[next->line] = fmt::format("line {} repeats line {}", +next->line, +first->line);
      if (repeats.size() > kMostNamed) repeats.erase(std::prev(repeats.end()));
    }
    for (auto& [line, text] : repeats) findings_.faults.push_back(std::move(text));
    findings_.n = problem_->size();
    findings_.valid = seen_.size() - findings_.repeated;
    return std::move(findings_);
  }

 private:
  /// A total such as 14,200.
  static bool is_grouped_number(std::string_view text) {
    const auto groups = split(trimmed(text), ',');
    return std::all_of(
               groups.begin() + 1, groups.end(),
               [](std::string_view group) { return group.size() == 3 && is_digits(group); }) &&
           is_digits(groups[0]);
  }

  void pass_over(std::string_view text) {
    if (!drawn_.empty() && text.find_first_not_of("+- \t") != std::string_view::npos)
      check_nothing_is_half_drawn();
    if (++passed_over_ > 10'000 + 2 * kLargestBoard * findings_.read)
      lines_.reject("so many lines are no solutions that this is no list of them");
  }

  void check_nothing_is_half_drawn() const {
    if (!drawn_.empty())
      lines_.reject(fmt::format("the drawing ends after {} of its rows", drawn_.size()),
                    drawn_from_);
  }

  void take_squares() {
    if (drawn_.empty()) drawn_from_ = lines_.number();
    drawn_.push_back(line_.numbers.size() == 1 ? line_.numbers[0] : -1);
    if (drawn_.size() < line_.width) return;
    judge(drawn_, 0, drawn_from_);
    drawn_.clear();
  }

  // The first line that is a solution says whether the file counts from 0 or from 1.
  void take_numbers(std::span<const int> columns) {
    const int least = std::min(1, *std::min_element(columns.begin(), columns.end()));
    Placement queens{};
    if (!base_ && fault_of(columns, least, Board(problem_->size()), queens).empty()) base_ = least;
    judge(columns, base_.value_or(least), lines_.number());
  }

  void judge(std::span<const int> columns, int base, std::size_t line) {
    if (++findings_.read > kMostSolutions)
      lines_.reject(
          "a list can have at most 20,000,000 solutions; check it in parts, with --prefix");
    Placement queens{};
    const std::string fault = fault_of(columns, base, problem_->board(), queens);
    if (fault.empty()) {
      seen_.push_back(seen_as(unique_ ? least_image(queens, problem_->size()) : queens,
                              problem_->size(), line));
    } else if (++findings_.invalid <= kMostNamed) {
      findings_.faults.push_back(fmt::format("line {} is invalid: {}", line, fault));
    }
  }

  LineReader& lines_;
  std::optional<Problem> problem_;
  bool unique_;
  std::optional<int> base_;
  Line line_;
  std::vector<int> drawn_;  ///< the columns of a drawing's rows so far
  std::size_t drawn_from_ = 0, passed_over_ = 0;
  std::deque<Seen> seen_;
  Findings findings_;
};

}  // namespace

Findings check(std::istream& stream, const std::string& name, const std::optional<Problem>& problem,
               bool unique) {
  LineReader lines(stream, name, kMostMebibytes);
  Checker checker(lines, problem, unique);
  while (const auto text = lines.next_text()) {
    if (text->starts_with("<svg"))
      lines.reject("a picture cannot be checked; list the solutions in another format");
    checker.take(*text);
  }
  Findings findings = checker.finish();
  // The one solution of N=0 has no columns, and so is in any text.
  if (findings.n == 0) findings.read = findings.valid = 1;
  return findings;
}

}  // namespace nqueens::app::solutions
