#include "parallel/checkpoint/record.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <vector>

#include "core/text/numbers.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr std::array<std::string_view, 7> kColumns{"n",     "plan",  "plan_version", "divisor",
                                                   "piece", "value", "squares"};
constexpr const char* kHeader = "n,plan,plan_version,divisor,piece,value";
constexpr std::string_view kSeparators = ",;\t|";
enum Column { kN, kPlanName, kPlanVersion, kDivisor, kPiece, kValue, kSquares };

/// Splits a line into cells, in lower case and without quotes or blanks.
std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == separator && !quoted) {
      cells.emplace_back();
    } else if (c != ' ' && c != '\t') {
      cells.back() += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
  }
  return cells;
}

class RecordReader {
 public:
  explicit RecordReader(LineReader& lines) : lines_(lines) {}

  /// Returns whether the line is the header.
  bool take_header(std::string_view line) {
    for (const char separator : kSeparators) {
      std::vector<std::string> names = cells_of(line, separator);
      const auto is_named = [&](std::string_view column) {
        return std::ranges::count(names, column) == 1;
      };
      if (!std::all_of(kColumns.begin(), kColumns.begin() + kSquares, is_named)) continue;
      for (std::size_t i = 0; i < kColumns.size(); ++i)
        places_[i] = std::ranges::find(names, kColumns[i]) - names.begin();
      separator_ = separator;
      names_ = std::move(names);
      return true;
    }
    return false;
  }

  /// Refuses a line before the header that is no title: a changed header, or a row.
  void check_title(std::string_view line) const {
    for (const char separator : kSeparators) {
      const std::vector<std::string> cells = cells_of(line, separator);
      const auto lacked = [&](auto column) { return std::ranges::count(cells, column) != 1; };
      const auto needed = std::span(kColumns).first(kSquares);
      if (std::ranges::count_if(needed, lacked) <= 3) {
        lines_.reject("the record's header must have the column " +
                      in_quotes(*std::ranges::find_if(needed, lacked)) + " once; it is " + kHeader);
      }
      const auto is_plan = [](const std::string& cell) { return find_engine(cell) != nullptr; };
      if (std::ranges::count_if(cells, is_digits) >= 5 && std::ranges::any_of(cells, is_plan))
        lines_.reject(std::string("this row of a record has no header above it; add ") + kHeader);
    }
  }

  void take_row(std::string_view line,
                const std::function<void(const SchemeId&, const Receipt&)>& visit) {
    cells_ = cells_of(line, separator_);
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (cells_.empty()) return;
    // Records that have been joined repeat the header.
    const bool may_be_header = cells_.size() > places_[kN] && cell(kN) == "n";
    if (may_be_header && take_header(line)) return;
    if (cells_.size() > names_.size()) lines_.reject("the row has more cells than the header");
    cells_.resize(names_.size() + 1);
    const Problem problem = board();
    const Count value = number(kValue, Count::Value{1} << 100);
    note_digits(to_string(value));
    visit({problem, cell(kPlanName), small(kPlanVersion), static_cast<unsigned>(small(kDivisor))},
          {static_cast<PieceId>(small(kPiece)), value});
  }

  /// A spreadsheet turns the last digits of long values into zeros. At most one true value in five
  /// ends in a zero, so eight in a row show rounding.
  [[nodiscard]] bool was_rounded() const { return long_values_ >= 8 && all_rounded_; }

 private:
  static constexpr std::size_t kSpreadsheetDigits = 15;

  [[nodiscard]] const std::string& cell(Column column) const { return cells_[places_[column]]; }

  void note_digits(const std::string& digits) {
    // Nearly all the ring's weights are multiples of ten, so a last zero in its values is no sign
    // of rounding.
    const std::size_t own_zeros = small(kDivisor) % 5 == 0 ? 1 : 0;
    if (digits.size() > kSpreadsheetDigits + own_zeros) ++long_values_;
    if (digits.find_first_not_of('0', kSpreadsheetDigits) != std::string::npos)
      all_rounded_ = false;
  }

  /// Returns the row's board. One in a column of another name is refused, since the row would
  /// otherwise be read as the empty board.
  [[nodiscard]] Problem board() const {
    const int n = small(kN, kLargestBoard);
    for (const std::string& text : cells_) {
      if (&text != &cell(kSquares) && contains(text, "*") && Problem::from_text(text, n))
        lines_.reject("the row has a board, so the header must call that column 'squares'");
    }
    const auto problem = Problem::from_text(cell(kSquares), n);
    if (!problem) lines_.reject(in_quotes(cell(kSquares)) + " is not a board of that size");
    return *problem;
  }

  [[nodiscard]] Count number(Column column, Count most) const {
    const std::string& text = cell(column);
    const auto value = whole_number(text);
    if (value && *value <= most) return *value;
    lines_.reject("the " + std::string(kColumns[column]) + " " + in_quotes(text) +
                  (text.find("e+") != std::string::npos
                       ? " has been rounded by a spreadsheet; import the values as text"
                       : " is not a whole number in range, in digits alone"));
  }
  [[nodiscard]] int small(Column column, int most = INT_MAX) const {
    return static_cast<int>(number(column, most).value());
  }

  LineReader& lines_;
  char separator_ = ',';
  std::vector<std::string> names_, cells_;
  std::array<std::size_t, kColumns.size()> places_{};
  std::size_t long_values_ = 0;
  bool all_rounded_ = true;
};

}  // namespace

bool read_record(std::string_view first, LineReader& lines,
                 const std::function<void(const SchemeId&, const Receipt&)>& visit) {
  constexpr int kMostTitleLines = 1000;
  RecordReader reader(lines);
  std::optional<std::string_view> line = first;
  for (int titles = 0; !reader.take_header(*line); ++titles) {
    reader.check_title(*line);
    line = lines.next();
    if (!line || titles == kMostTitleLines) return false;
  }
  lines.lift_limit();
  try {
    while ((line = lines.next_text())) reader.take_row(*line, visit);
  } catch (const Unreadable& error) {
    // Unlike a checkpoint, a record cannot be read in part.
    throw std::invalid_argument(error.what());
  }
  if (reader.was_rounded())
    throw std::invalid_argument(
        lines.name() + " has been rounded to a spreadsheet's 15 digits; import the values as text");
  return true;
}

}  // namespace nqueens::checkpoint
