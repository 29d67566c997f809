#include "apps/solutions/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <span>
#include <utility>

#include "apps/solutions/claims.hpp"
#include "core/basics/count.hpp"
#include "core/text/rows.hpp"

namespace nqueens::app::solutions {
namespace {

constexpr std::size_t kMostNamed = 5;

/// A solution's place among the permutations, which is under 2^118, then the form in which it was
/// written, and its line.
struct [[gnu::packed]] Seen {
  Seen(const Placement& queens, int n, Claim::Form form, std::size_t line) : line(line) {
    Count::Value rank = 0;
    Mask unused = first_bits(n);
    for (int row = 0; row < n; unused ^= bit(queens[row++]))
      rank = rank * (n - row) + std::popcount(unused & first_bits(queens[row]));
    key = rank * Claim::kForms + form;
  }

  bool operator<(const Seen& other) const {
    return key != other.key ? key < other.key : line < other.line;
  }
  [[nodiscard]] Count::Value rank() const { return key / Claim::kForms; }

  Count::Value key;
  std::uint32_t line;
};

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
  if (std::ssize(columns) != n)
    return fmt::format("it has {} columns, but N is {}", columns.size(), n);
  std::uint64_t taken = 0, falling = 0, rising = 0;
  for (int row = 0; row < n; ++row) {
    if (columns[row] == Claim::kNoQueen)
      return fmt::format("row {} does not have one queen", row + 1);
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

/// How the values of a claim give its columns.
struct Shape {
  enum Layout { kPlain, kNumbered, kPaired } layout = kPlain;
  int base = 1;

  [[nodiscard]] std::span<const int> columns_of(std::span<const int> values,
                                                std::vector<int>& room) const {
    if (layout != kPaired) return values.subspan(layout == kNumbered ? 1 : 0);
    if (values.size() % 2 != 0) return {};
    room.assign(values.size() / 2, Claim::kNoQueen);
    int first_row = 1;
    for (std::size_t i = 0; i < values.size(); i += 2) first_row = std::min(first_row, values[i]);
    for (std::size_t i = 0; i < values.size(); i += 2) {
      const auto row = static_cast<std::size_t>(values[i] - first_row);
      if (row < room.size()) room[row] = values[i + 1];
    }
    return room;
  }
};

/// The size of the empty board that the values solve in this shape, or 0.
int size_solved(std::span<const int> values, Shape shape) {
  std::vector<int> room;
  const auto columns = shape.columns_of(values, room);
  const int n = static_cast<int>(std::min<std::size_t>(columns.size(), kLargestBoard));
  Placement queens{};
  return fault_of(columns, shape.base, Board(n), queens).empty() ? n : 0;
}

/// It holds back the first claims of each form, and takes the shape in which most of those are
/// solutions. Only then does it judge any.
class Checker {
 public:
  Checker(LineReader& lines, const std::optional<Problem>& problem, bool unique)
      : lines_(lines), problem_(problem), size_given_(problem.has_value()), unique_(unique) {}

  void take(const Claim& claim) {
    Form& form = forms_[claim.form];
    if (form.shape) return judge(claim, *form.shape);
    form.held.push_back(claim);
    const bool waits = claim.form == Claim::kRemark || claim.form == Claim::kDigits;
    if (form.held.size() >= (waits && !problem_ ? 1000 : 32)) settle(claim.form);
  }

  Findings finish() {
    for (const auto form :
         {Claim::kDrawing, Claim::kNumbers, Claim::kPairs, Claim::kDigits, Claim::kRemark})
      settle(form);
    if (!problem_)
      throw std::invalid_argument(lines_.name() + " has no solution to tell its size by; give N");
    std::sort(seen_.begin(), seen_.end());
    // A list may give each solution in two forms, such as numbers and a drawing.
    std::map<std::size_t, std::string> repeats;
    for (auto first = seen_.begin(), next = first; next != seen_.end(); ++next) {
      findings_.valid += next == seen_.begin() || next->rank() != first->rank() ? 1 : 0;
      if (next->key != first->key) first = next;
      if (next == first) continue;
      ++findings_.repeated;
      if (repeats.size() < kMostNamed || next->line < repeats.rbegin()->first)
        repeats[next->line] = fmt::format("line {} repeats line {}", +next->line, +first->line);
      if (repeats.size() > kMostNamed) repeats.erase(std::prev(repeats.end()));
    }
    for (auto& [line, text] : repeats) findings_.faults.push_back(std::move(text));
    if (!size_given_ && problem_->size() < 4 && !findings_.faults.empty())
      throw std::invalid_argument(lines_.name() +
                                  " has rows too short to tell its size by; give N");
    findings_.n = problem_->size();
    findings_.read = findings_.valid + findings_.repeated + findings_.invalid;
    findings_.holds = [seen = std::move(seen_)](std::span<const int> columns) {
      Placement queens{};
      std::ranges::transform(columns, queens.begin(), [](int column) { return column - 1; });
      const Seen wanted(queens, static_cast<int>(columns.size()), Claim::Form(), 0);
      const auto found = std::lower_bound(seen.begin(), seen.end(), wanted);
      return found != seen.end() && found->rank() == wanted.rank();
    };
    return std::move(findings_);
  }

 private:
  struct Form {
    std::vector<Claim> held;
    std::optional<Shape> shape;
    bool has_solutions = false;
  };

  [[nodiscard]] std::vector<Shape> shapes_for(Claim::Form form) const {
    const std::vector<Claim>& held = forms_[form].held;
    if (form == Claim::kDrawing) return {{}};
    if (form == Claim::kPairs) return {{Shape::kPaired, 1}, {Shape::kPaired, 0}};
    std::vector<Shape> shapes{{Shape::kPlain, 1}, {Shape::kPlain, 0}};
    if (form != Claim::kNumbers) return shapes;
    shapes.insert(shapes.end(), {{Shape::kPaired, 1}, {Shape::kPaired, 0}});
    const auto skips = [](const Claim& a, const Claim& b) {
      return b.values[0] != a.values[0] + 1;
    };
    if ((held.size() > 1 || size_given_) && std::ranges::adjacent_find(held, skips) == held.end())
      shapes.insert(shapes.end(), {{Shape::kNumbered, 1}, {Shape::kNumbered, 0}});
    return shapes;
  }

  void settle(Claim::Form kind) {
    Form& form = forms_[kind];
    if (form.held.empty()) return;
    const std::vector<Shape> shapes = shapes_for(kind);
    // Of equals, the shape in which an earlier claim is a solution, and then the plainest.
    std::pair<int, std::ptrdiff_t> most;
    int n = problem_ ? problem_->size() : 0;
    const int known = n;
    for (const Shape shape : shapes) {
      std::map<int, std::pair<int, std::ptrdiff_t>> votes;  // by size
      for (const Claim& claim : form.held) {
        const int size = size_solved(claim.values, shape);
        if (problem_ ? size != known || size == 0 : size < (kind == Claim::kDrawing ? 1 : 4))
          continue;
        auto& vote = votes.try_emplace(size, 0, form.held.data() - &claim).first->second;
        if (++vote.first, vote > most) most = vote, form.shape = shape, n = size;
      }
    }
    form.has_solutions = form.shape.has_value();
    if (kind == Claim::kRemark || kind == Claim::kDigits) {
      if (!problem_ && !form.has_solutions) return form.held.clear();
    } else if (!form.has_solutions) {
      form.shape = shape_of_wrong_list(form.held, shapes, n);
    }
    if (!problem_) problem_ = n;
    if (!form.shape) form.shape = shapes.front();
    if (form.has_solutions && kind != Claim::kDrawing) findings_.base = form.shape->base;
    for (const Claim& claim : std::exchange(form.held, {})) judge(claim, *form.shape);
  }

  /// With no solution to show the shape, each claim must have one queen in each of its columns.
  Shape shape_of_wrong_list(std::span<const Claim> claims, std::span<const Shape> shapes, int& n) {
    if (!problem_) n = static_cast<int>(shapes[0].columns_of(claims[0].values, room_).size());
    if (n > kLargestBoard) lines_.reject("a solution has at most 32 columns", claims[0].line);
    for (const Shape shape : shapes.first(std::min<std::size_t>(2, shapes.size()))) {
      const auto fits = [&](const Claim& claim) {
        std::uint64_t taken = 0;
        for (const int column : shape.columns_of(claim.values, room_))
          taken |= std::uint64_t{1}
                   << (column < shape.base ? 63 : std::min(column - shape.base, 63));
        return problem_ ? taken >> n == 0 : taken == first_bits(n);
      };
      if (std::ranges::all_of(claims, fits)) return shape;
    }
    lines_.reject(
        "neither this nor any like it is a solution, so they may be in another form; "
        "a solution is the column of each row's queen, its squares, or a drawing",
        claims[0].line);
  }

  /// Few numbers among words are no solution, and nor is a number that could be the total.
  [[nodiscard]] bool is_remark(const Claim& claim, bool is_valid) const {
    const auto size = std::ssize(claim.values), n = std::ptrdiff_t{problem_->size()};
    if (claim.form == Claim::kRemark)
      return size < std::max<std::ptrdiff_t>(3, n / 2 + 1) && size != n;
    return claim.form == Claim::kDigits && !is_valid &&
           (!forms_[Claim::kDigits].has_solutions || size < std::max<std::ptrdiff_t>(3, n / 2));
  }

  void judge(const Claim& claim, Shape shape) {
    const int n = problem_->size();
    const auto columns = shape.columns_of(claim.values, room_);
    Placement queens{};
    const std::string fault = fault_of(columns, shape.base, problem_->board(), queens);
    if (is_remark(claim, fault.empty())) return;
    if (std::ssize(columns) != n) {
      const std::string hint = "; " + in_quotes(claim.word) + " is no column";
      lines_.reject(claim.word.empty() ? fault : fault + hint, claim.line);
    }
    if (seen_.size() + findings_.invalid == kMostSolutions)
      lines_.reject(
          "a list can have at most 20,000,000 solutions; check it in parts, with --prefix");
    if (fault.empty()) {
      seen_.emplace_back(unique_ ? least_image(queens, n) : queens, n, claim.form, claim.line);
      return;
    }
    if (2 * std::ranges::count_if(columns, [&](int column) { return column > n; }) > n)
      lines_.reject("its numbers are too large to be columns", claim.line);
    if (shape.layout == Shape::kPaired && size_solved(claim.values, shape) == n)
      lines_.reject("the board forbids this, if each pair is a row from the top and then a column",
                    claim.line);
    if (++findings_.invalid <= kMostNamed)
      findings_.faults.push_back(fmt::format("line {} is invalid: {}", claim.line, fault));
  }

  LineReader& lines_;
  std::optional<Problem> problem_;
  bool size_given_, unique_;
  std::array<Form, Claim::kForms> forms_;
  std::vector<int> room_;
  std::deque<Seen> seen_;
  Findings findings_;
};

}  // namespace

Findings check(std::istream& stream, const std::string& name, const std::optional<Problem>& problem,
               bool unique) {
  LineReader lines(stream, name, kMostMebibytes);
  Checker checker(lines, problem, unique);
  const std::size_t header = read_claims(lines, problem ? problem->size() : -1,
                                         [&](const Claim& claim) { checker.take(claim); });
  Findings findings = checker.finish();
  findings.header_line = header;
  findings.has_text = lines.number() > 0;
  // The one solution of N=0 has no columns, and so is in any text.
  if (findings.n == 0) findings.read = findings.valid = 1;
  return findings;
}

bool is_a_solution(std::string_view text) {
  RowScanner scanner;
  std::vector<int> values;
  const auto rows = scanner.scan(text.substr(0, 200), 1);
  for (std::size_t i = 0; !rows.empty() && i < rows.back().words.size(); ++i)
    values.push_back(rows.back().words[i].value);
  return size_solved(values, {.base = 0}) > 4 || size_solved(values, {.base = 1}) > 4;
}

}  // namespace nqueens::app::solutions
