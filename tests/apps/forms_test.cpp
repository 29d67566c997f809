// Right tables and lists, written in random forms, must pass; and with one value changed, must not.
#include <nqueens/nqueens.hpp>

#include "apps/commands/list_check.hpp"
#include "apps/readers/readers.hpp"
#include "tests/support.hpp"

namespace nqueens::app {
namespace {

using std::string;
using std::to_string;
using Texts = std::vector<string>;

/// The same seed gives the same form.
class Style {
 public:
  explicit Style(std::uint64_t seed) : random_(seed) {}

  int below(int count) { return static_cast<int>(random_() % count); }
  string any(const Texts& choices) { return choices[random_() % choices.size()]; }

 private:
  Random random_;
};

string joined(const Texts& parts, const string& between) {
  string text;
  for (const string& part : parts) text += (&part == parts.data() ? "" : between) + part;
  return text;
}

/// Each % of the pattern takes the next value.
string filled(string pattern, const Texts& values) {
  std::size_t at = 0;
  for (const string& value : values) {
    if ((at = pattern.find('%', at)) == string::npos) break;
    pattern.replace(at, 1, value);
  }
  return pattern;
}

string written_table(const std::map<int, string>& terms, Style style) {
  // What comes first, each row, what parts the rows, and what comes last.
  static const std::vector<std::array<string, 4>> kForms{
      {"", "% %", "\n", ""},
      {"n\tcount\n", "%\t%", "\r\n", ""},
      {"N,Solutions,ms\n", "%,\"%\",7", "\n", ""},
      {"Size;Time;Total\n", "%;0,5;%", "\n;;\n", ""},
      {"| n | Q(n) |\n|--|--|\n", "| % | **%** |", "\n", ""},
      {"$n$ & count \\\\\n", "% & % \\\\", "\n", ""},
      {"", "%: %  # ok", "\n", ""},
      {"", "a(%) = %", "\n", ""},
      {"", "N=%: % solutions in 3 ms", "\n", ""},
      {"", "Size % has % (0.5 s)", "\n\n", ""},
      {"{", "%: %", ", ", "}"},
      {"{", "\"%\": %", ",\n", "}"},
      {"[", "[%, %]", ",", "]"},
      {"", R"({"n":%,"count":"%"})", "\n", ""},
      {R"({"results":[)", R"({"size":%,"solutions":%})", ",", "]}"},
      {"", "", ", ", ""},
      {"[", "", ",", "]"},
      {"", "", "\n", ""},
      {"A000170 ,", "", ",", ","},
      {"%S A000170 ", "", ",", ""}};
  const auto& [first, row, between, last] = kForms[style.below(static_cast<int>(kForms.size()))];
  Texts rows;
  for (const auto& [n, term] : terms)
    rows.push_back(row.empty() ? term : filled(row, {to_string(n), term}));
  const bool is_json = contains(first + row, "{") || first == "[";
  return (is_json ? "" : style.any({"", "# my results\n", "Results\n\n"})) + first +
         joined(rows, between) + last + style.any({"", "\n"});
}

bool table_passes(const string& text, std::size_t terms) {
  std::istringstream stream(text);
  LineReader input(stream, "f", 1);
  try {
    const readers::Reading reading = readers::read_terms(input, {});
    return reading.terms.size() >= terms &&
           std::ranges::all_of(reading.terms, [](const auto& entry) {
             return entry.second.value == published(entry.first);
           });
  } catch (const std::invalid_argument&) {
    return false;
  }
}

TEST(Forms, ARightTablePassesAndAWrongOneDoesNot) {
  Random random(30);
  for (std::uint64_t seed = 0; seed < 1'500; ++seed) {
    std::map<int, string> terms;
    const int first = static_cast<int>(random() % 2), last = 9 + static_cast<int>(random() % 8);
    for (int n = first; n <= last; ++n) terms[n] = to_string(published(n).value());
    const string right = written_table(terms, Style(seed));
    EXPECT_TRUE(table_passes(right, terms.size())) << right;
    string& term = terms[first + static_cast<int>(random() % terms.size())];
    term = to_string(random() % 4 == 0 && term != "0"
                         ? -std::stoll(term)
                         : std::stoll(term) + 1 + static_cast<int>(random() % 9));
    const string wrong = written_table(terms, Style(seed));
    EXPECT_FALSE(table_passes(wrong, 1)) << wrong;
  }
}

string as_numbers(const std::vector<int>& columns, Style& style) {
  const int base = style.below(2), kind = style.below(4);
  const string number = style.any({"%", "%", "%.0", "\"%\""});
  const string pair = style.any({"(%, %)", "[%,%]", "queen(%,%)", R"({"row": %, "col": %})"});
  Texts words;
  for (int row = base; const int column : columns) {
    words.push_back(kind < 2    ? filled(number, {to_string(column + base)})
                    : kind == 2 ? filled(pair, {to_string(row), to_string(column + base)})
                                : char('a' + column) + to_string(row + 1 - base));
    ++row;
  }
  const string between = style.any({" ", ", ", ",", "\t", ";"});
  return style.below(5) == 0 ? "[\n  " + joined(words, ",\n  ") + "\n]"
                             : filled(style.any({"%", "[%]", "(%)"}), {joined(words, between)});
}

string as_drawing(const std::vector<int>& columns, Style& style) {
  const int n = static_cast<int>(columns.size()), kind = style.below(5);
  const string marks = style.any({"Q .", "q _", "1 0", "X .", "Q -", "\u265B \u00B7", "Q *"});
  const string queen = marks.substr(0, marks.find(' ')), free = marks.substr(marks.find(' ') + 1);
  const string between = style.any({"", " "});
  Texts rows, names;
  for (int row = 0; row < n; ++row) {
    Texts cells(n, kind == 0 ? " " : free);
    cells[columns[row]] = kind == 3 && queen == "1" ? "Q" : queen;
    names.push_back(to_string(row + 1));
    rows.push_back(kind == 0 ? "| " + joined(cells, " | ") + " |\n+" + string(4 * n - 1, '-') + "+"
                   : kind == 1 ? "\"" + joined(cells, between) + "\""
                   : kind == 3 ? names.back() + " " + joined(cells, " ")
                               : joined(cells, between));
  }
  if (kind == 1) return "[" + joined(rows, style.any({", ", ",\n "})) + "]";
  return (kind == 3 ? "\n  " + joined(names, " ") : "") + "\n" + joined(rows, "\n") + "\n";
}

string written_list(const std::vector<std::vector<int>>& solutions, std::uint64_t seed) {
  Style outer(seed);
  const int kind = outer.below(5);
  const string label = outer.any({"", "", "Solution %: ", "%. ", "%) ", "<%>", "Answer: %\n"});
  Texts parts;
  for (const std::vector<int>& columns : solutions) {
    Style style(seed + 1);
    parts.push_back(filled(label, {to_string(parts.size() + 1)}));
    if (kind != 0) parts.back() += as_numbers(columns, style);
    if (kind < 2) parts.back() += (kind == 1 ? "\n" : "") + as_drawing(columns, style);
  }
  return outer.any({"", "All the solutions, 2026-01-31\n"}) +
         joined(parts, outer.any({"\n", "\r\n\r\n"})) +
         filled(outer.any({"", "\n", "\nTotal: % (0.5 s)\n", "\n\n%\n"}),
                {to_string(parts.size())});
}

string verdict_on_list(const string& text, std::size_t solutions) {
  std::istringstream stream(text);
  LineReader input(stream, "f", 8);
  try {
    const ListCheck found(input, std::nullopt, false);
    return !found.faults.empty()      ? found.faults[0]
           : found.valid == solutions ? "passes"
                                      : "lacks some";
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

TEST(Forms, ARightListPassesAndAWrongOneDoesNot) {
  Random random(31);
  for (std::uint64_t seed = 0; seed < 1'500; ++seed) {
    const int n = seed % 100 == 0 ? 10 : 4 + static_cast<int>(random() % 4);
    std::vector<std::vector<int>> solutions;
    for (const Placement& queens : test::reference_solutions(n))
      solutions.emplace_back(queens.begin(), queens.begin() + n);
    std::ranges::shuffle(solutions, random);
    const string right = written_list(solutions, seed);
    EXPECT_EQ(verdict_on_list(right, solutions.size()), "passes")
        << testing::PrintToString(right.substr(0, 150));
    solutions.push_back(solutions.front());
    int& column = solutions[random() % 2 * (solutions.size() - 1)][random() % n];
    column = (column + 1 + static_cast<int>(random() % (n - 1))) % n;
    const string wrong = written_list(solutions, seed);
    EXPECT_NE(verdict_on_list(wrong, solutions.size() - 1), "passes")
        << testing::PrintToString(wrong.substr(0, 150));
  }
}

}  // namespace
}  // namespace nqueens::app
