// Right tables and lists, in every form, must pass. With any one value spoilt, they must not.
#include <nqueens/nqueens.hpp>

#include "apps/commands/list_check.hpp"
#include "apps/readers/readers.hpp"
#include "core/text/drawing.hpp"
#include "tests/apps/tables.hpp"
#include "tests/parallel/folder.hpp"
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

/// What programs write in place of a number.
Texts spoilt_forms(const string& right) {
  const string high = to_string(whole_number(right).value() + 1);
  // An exponent that hides no digit still gives the right number, so this one hides the last.
  const string exponent = right.size() == 1
                              ? right + "e+01"
                              : right.substr(0, 1) + "." + right.substr(1, right.size() - 2) +
                                    "e+" + to_string(right.size() - 1);
  return {high,
          "-" + (right == "0" ? high : right),
          exponent,
          right + ".5",
          "timeout",
          "",
          "  " + high + " "};
}

struct TableForm {
  string first, row, between, last;
  string column{}, pattern{};  ///< options that read it too
};

const std::vector<TableForm> kForms{
    {"", "% %", "\n", "", "2", "{n} {count}"},
    {"n\tcount\n", "%\t%", "\r\n", "", "count", "{n} {count}"},
    {"N,Solutions,ms\n", "%,\"%\",7", "\n", "", "2", "{n},\"{count}\""},
    {"Size;Time;Total\n", "%;0,5;%", "\n;;\n", "", "total", "{n};0,5;{count}"},
    {"| n | Q(n) |\n|--|--|\n", "| % | **%** |", "\n", "", "Q(n)", "| {n} | **{count}**"},
    {"$n$ & count \\\\\n", "% & % \\\\", "\n", "", "2", "{n} & {count} \\\\"},
    {"", "%: %  # ok", "\n", "", "2", "{n}: {count}"},
    {"", "a(%) = %", "\n", "", "2", "a({n}) = {count}"},
    {"", "N=%: % solutions in 3 ms", "\n", "", "2", "N={n}: {count} solutions"},
    {"", "Size % has % (0.5 s)", "\n\n", "", "2", "size {n} has {count}"},
    {"{", "%: %", ", ", "}", "2", "{n}: {count}"},
    {"{", "\"%\": %", ",\n", "}", "2", "\"{n}\": {count}"},
    {"[", "[%, %]", ",", "]", "2", "[{n}, {count}]"},
    {"", R"({"n":%,"count":"%"})", "\n", "", "count", R"("n":{n},"count":"{count}")"},
    {R"({"results":[)", R"({"size":%,"solutions":%})", ",", "]}", "solutions"},
    {"", "", ", ", "", "1"},
    {"[", "", ",", "]", "1"},
    {"", "", "\n", "", "1"},
    {"A000170 ,", "", ",", ","},
    {"%S A000170 ", "", ",", ""}};

string written_table(const std::map<int, string>& terms, const TableForm& form, Style style) {
  Texts rows;
  for (const auto& [n, term] : terms)
    rows.push_back(form.row.empty() ? term : filled(form.row, {to_string(n), term}));
  const bool is_json = contains(form.first + form.row, "{") || form.first == "[";
  return (is_json ? "" : style.any({"", "# my results\n", "Results\n\n"})) + form.first +
         joined(rows, form.between) + form.last + style.any({"", "\n"});
}

/// Returns no terms if the text is refused.
std::vector<readers::Term> terms_in(const string& text, const readers::Wanted& wanted) try {
  std::istringstream stream(text);
  LineReader input(stream, "f", 1);
  return readers::read_terms(input, wanted).terms;
} catch (const std::invalid_argument&) {
  return {};
}

bool table_passes(const string& text, const readers::Wanted& wanted, std::size_t least = 1) {
  const auto is_right = [&](const readers::Term& term) {
    return term.form == readers::Term::Form::kOpen ||
           (term.fault.empty() && term.value == published(term.n.value(), wanted.unique));
  };
  const std::vector<readers::Term> terms = terms_in(text, wanted);
  return terms.size() >= least && std::ranges::all_of(terms, is_right);
}

TEST(Forms, ARightTablePassesAndNoSpoiltOneDoes) {
  Random random(30);
  for (std::size_t seed = 0; seed < 4 * kForms.size(); ++seed) {
    const TableForm& form = kForms[seed % kForms.size()];
    std::map<int, string> terms;
    const int first = static_cast<int>(random() % 2);
    const int last = 9 + static_cast<int>(random() % 8);
    for (int n = first; n <= last; ++n) terms[n] = to_string(published(n).value());
    for (const readers::Wanted& wanted :
         {readers::Wanted{}, {.column = form.column}, {.pattern = form.pattern}}) {
      const string right = written_table(terms, form, Style(seed));
      EXPECT_TRUE(table_passes(right, wanted, terms.size())) << wanted.pattern << "\n" << right;
      for (const auto& [n, term] : terms) {
        for (const string& spoilt : spoilt_forms(term)) {
          // A bare list that has lost a leading 1 or its last term is a right, shorter list.
          const bool is_at_an_end = n == last || n <= 1;
          if (form.row.empty() && spoilt.empty() && is_at_an_end) continue;
          std::map<int, string> changed = terms;
          changed[n] = spoilt;
          const string wrong = written_table(changed, form, Style(seed));
          EXPECT_FALSE(table_passes(wrong, wanted)) << wanted.pattern << "\n" << wrong;
        }
      }
    }
  }
}

/// Returns where the text has a count: each number that the reader gives back if it is changed.
std::vector<std::pair<std::size_t, std::size_t>> counts_in(const string& text,
                                                           const readers::Wanted& wanted) {
  const auto right = terms_in(text, wanted);
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const bool with_commas : {true, false}) {
      const std::size_t length = number_at(text, at, with_commas);
      if (length == 0 || !whole_number(text.substr(at, length))) continue;
      const auto terms = terms_in(string(text).replace(at, length, "987654"), wanted);
      const auto changed = std::ranges::find(terms, 987654, &readers::Term::value);
      if (changed == terms.end()) continue;
      const auto was = std::ranges::find(right, changed->n, &readers::Term::n);
      if (was == right.end() || was->value != whole_number(text.substr(at, length))) continue;
      places.emplace_back(at, length);
      at += length - 1;
      break;
    }
  }
  return places;
}

/// Returns how many counts it has spoilt.
std::size_t expect_no_spoilt_count_to_pass(const string& text, const readers::Wanted& wanted) {
  const auto places = counts_in(text, wanted);
  const bool is_list = terms_in(text, wanted).front().column == "column 1";
  for (const auto& [at, length] : places) {
    for (const string& spoilt : spoilt_forms(text.substr(at, length))) {
      if (is_list && spoilt.empty() && at == places.back().first) continue;
      const string wrong = string(text).replace(at, length, spoilt);
      EXPECT_FALSE(table_passes(wrong, wanted)) << wanted.column << wanted.pattern << "\n" << wrong;
    }
  }
  return places.size();
}

TEST(Forms, NoTableOfTheTestsPassesOnceACountIsSpoilt) {
  Texts texts = test::ordinary_tables();
  for (const auto& file : std::filesystem::directory_iterator(NQUEENS_TEST_DATA "/terms"))
    texts.push_back(test::contents(file));
  std::size_t spoilt = 0;
  for (const string& text : texts) {
    for (const char* const column : {"", "2", "3", "count", "solutions"}) {
      if (table_passes(text, {.column = column}))
        spoilt += expect_no_spoilt_count_to_pass(text, {.column = column});
    }
  }
  for (const auto& [pattern, text] : test::patterned_texts())
    spoilt += expect_no_spoilt_count_to_pass(text, {.pattern = pattern});
  EXPECT_GT(spoilt, 500);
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
    if (!found.faults.empty()) return found.faults[0];
    for (const readers::StatedTotal& total : found.totals) {
      if (total.value != solutions) return "states another total";
    }
    return found.valid == solutions ? "passes" : "lacks some";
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

TEST(Forms, NoListPassesOnceAColumnIsSpoilt) {
  std::vector<std::vector<int>> solutions;
  for (const Placement& queens : test::reference_solutions(6))
    solutions.emplace_back(queens.begin(), queens.begin() + 6);
  Texts texts;
  for (std::uint64_t seed = 0; seed < 60; ++seed) texts.push_back(written_list(solutions, seed));
  for (const auto& file : std::filesystem::directory_iterator(NQUEENS_TEST_DATA "/solutions"))
    texts.push_back(test::contents(file));
  std::size_t columns = 0;
  for (const string& text : texts) {
    if (verdict_on_list(text, 4) != "passes") continue;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t start = text.rfind('\n', at) + 1;
      if (!is_digit(text[at]) || is_ruler(text.substr(start, text.find('\n', at) - start)))
        continue;
      // A digit belongs to a solution if the list has an invalid one once it is changed.
      const auto changed = [&](const string& to) { return string(text).replace(at, 1, to); };
      if (!contains(verdict_on_list(changed(text[at] == '1' ? "2" : "1"), 4), "is invalid"))
        continue;
      ++columns;
      for (const string& spoilt : spoilt_forms(text.substr(at, 1)))
        EXPECT_NE(verdict_on_list(changed(spoilt), 4), "passes") << changed(spoilt);
    }
  }
  EXPECT_GT(columns, 500);
}

TEST(Forms, NoLineWithANumberIsSkippedInAList) {
  const string right = "2 4 1 3\n3 1 4 2\n";
  for (const string line :
       {"There are 5 solutions.", "[INFO] Total: 5", "Total arrangements: 5", "Total: -2", "-1",
        "-1 -1 -1 -1", "[-1, -1, -1, -1]", "-1,-1,-1,-1", "Solution 3: -1 -1 -1 -1", "a1 a2 a3 a4",
        "0.5 0.5 0.5 0.5", "1 1 1 1", "0 0 0 0"}) {
    EXPECT_NE(verdict_on_list(right + line, 2), "passes") << line;
    EXPECT_NE(verdict_on_list((line + "\n").append(right), 2), "passes") << line;
  }
  EXPECT_NE(verdict_on_list(right + "visited 17", 2), "passes");
  for (const string line : {"There are 2 solutions.", "[INFO] Total: 2", "# visited 17 nodes",
                            "Found 2 solutions for N=4 in 0.5 s", "Elapsed time: 12ms", "Done"})
    EXPECT_EQ(verdict_on_list(right + line, 2), "passes") << line;
}

}  // namespace
}  // namespace nqueens::app
