#include <nqueens/nqueens.hpp>

#include <regex>

#include "apps/readers/readers.hpp"
#include "core/text/line_reader.hpp"
#include "tests/apps/tables.hpp"
#include "tests/support.hpp"

namespace nqueens::app::readers {
namespace {

using namespace std::string_literals;

/// The terms as "n=value n=? ...", or the message that refuses them.
std::string read_text(const std::string& text, const Wanted& wanted = {}) {
  std::istringstream stream(text);
  LineReader input(stream, "f", 2);
  try {
    const Reading reading = read_terms(input, wanted);
    std::string shown;
    for (const Term& term : reading.terms) {
      if (!term.fault.empty()) return "f, line " + std::to_string(term.line) + ": " + term.fault;
      shown += (shown.empty() ? "" : " ") + std::to_string(term.n.value()) + "=" +
               (term.form == Term::Form::kWhole ? to_string(term.value) : "?");
    }
    return shown;
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

TEST(Terms, OrdinaryTablesReadAsACleanOneDoes) {
  for (const std::string& text : test::ordinary_tables()) {
    EXPECT_EQ(read_text(text), "8=92 12=14200") << text;
  }
}

TEST(Terms, APatternReadsWhatMatchesAndNothingElse) {
  for (const auto& [pattern, text] : test::patterned_texts()) {
    EXPECT_EQ(read_text(text, {.pattern = pattern}), "8=92 12=14200") << pattern;
  }
  EXPECT_NE(read_text("8 92", {.pattern = "{n}: {count}"}).find("nothing in it matches"),
            std::string::npos);
  EXPECT_NE(read_text("8 92", {.pattern = "{count}"}).find("needs {n}"), std::string::npos);
}

TEST(Terms, TheSuggestedPatternReadsTheLine) {
  for (const std::string text : {"start, 8 devices\n[10:15] size 8 has 92 placements, 31.5 ms\n",
                                 "Board size: 8\nSolutions: 92\n", "run 1\nand Q(8) is 92 (or so)",
                                 "Size: 8\nFound 92 in 3 ms\n"}) {
    const std::string message = read_text(text);
    std::smatch pattern;
    ASSERT_TRUE(std::regex_search(message, pattern, std::regex("--pattern '(.*)'"))) << message;
    EXPECT_EQ(read_text(text, {.pattern = pattern[1]}), "8=92") << message;
  }
}

TEST(Terms, AdviceIsOfferedOnlyIfItReadsEveryRow) {
  for (const std::string text :
       {"7 40\nand Q(8) is 92", "run 1\nsize 8 has 92\nsize: 9, 353", "n,a,b\n8,1,2\nTotal,3,4"}) {
    const std::string message = read_text(text);
    EXPECT_TRUE(message.starts_with("f, line")) << message;
    EXPECT_FALSE(contains(message, "--")) << message;
  }
  const std::string pairs = "[(4, 2), (5, 11), (6, 5)]";
  EXPECT_TRUE(contains(read_text(pairs), "--column 2")) << read_text(pairs);
  EXPECT_EQ(read_text(pairs, {.column = "2"}), "4=2 5=11 6=5");
}

TEST(Terms, ListsFindTheirOffset) {
  for (const char* const text :
       {"1, 0, 0, 2, 10", "1,0,0,2,10,...", "1\n0\n0\n2\n10\n", "[1, 0, 0,\n 2, 10]",
        "{1, 0, 0, 2, 10}", "1 0 0 2 10", "1;0;0;2;10;", "A000170 ,1,0,0,2,10,",
        "%S A000170 1,0,0,\n%T A000170 2,10\n%N A000170 Ways of placing n queens.\n%O A000170 "
        "1,4"}) {
    EXPECT_EQ(read_text(text), "1=1 2=0 3=0 4=2 5=10") << text;
  }
  EXPECT_EQ(read_text("1, 1, 0, 0, 3, 10"), "0=1 1=1 2=0 3=0 4=3 5=10");
  EXPECT_EQ(read_text("92", {.sizes = {8}}), "8=92");
  EXPECT_EQ(read_text("724, 2,680, 14,200, ?", {.sizes = {10, 11, 12, 13}}),
            "10=724 11=2680 12=14200 13=?");
}

TEST(Terms, WhatIsAmbiguousNamesTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"n,count\n21,3.14666E+11\n", "line 2: '3.14666E+11' has an exponent"},
           {"{\"n\":27,\"count\":2.3490796715412253e17}", "line 1: '2.3490796715412253e17' has"},
           {"n;count\n8;92.000\n", "line 2: '92.000' may have a thousands separator"},
           {"n,count\n12,14,200\n", "line 2: it has more cells than its header"},
           {"8 92\r\n9 35x\r\n", "line 2: '35x' is not a whole number"},
           {"8 92\n-9 352\n", "line 2: '-9' is not a board size"},
           {"n,count\n#REF!,92\n9,352\n", "line 2: '#REF!' is not a board size"},
           {"n,count\n12,1.42E+04\n", "may have been rounded"},
           {"n,expected,solver\n19,4968057848,-673090552\n", "column 'expected' or 'solver'"},
           {"n,OEIS\n8,92\n", "'OEIS' seems to hold expected values"},
           {"n,count\n8,92\nn,result\n9,353\n",
            "one 'n,count' on line 1 and one 'n,result' on line 3"},
           {"l0 725\n8 92\n", "line 1: 'l0' is not a board size"},
           {"n total unique\n1  1\n2 0 0\n", "line 2: it lacks a cell"},
           {"N=8: 92\nN=9: 352, or 353\n", "line 2: it has another form than line 1"},
           {"n,count\n8,NaN\n9,352\n", "line 2: 'NaN' is not a whole number"},
           {"n,count\n8,92\nTotal,92\n", "line 3: 'Total' is not a board size"},
           {"n,found,expected\n8,NaN,92\n", "column 'found' or 'expected'"},
           {"n,run,A000170\n8,93,92\n", "column 'run' or 'A000170'"},
           {"n,count\n8,0.092\n", "is not a whole number"},
           {"8,93\nn,count\n9,352\n", "it has two tables"},
           {"N=7: timeout\nN=8: 92\n", "line 1"},
           {"N=8: expected 92 solutions, got 93\n", "say which to check: --column got"},
           {"8 92\nl2 14200\n", "line 2: 'l2' is not a board size"},
           {"8 92\n8 93\n", "8=92 8=93"},
           {"8 91 11\n9 351 45\n10 723 91\n", "line 1: the count may be in column 2 or 3"},
           {"5, 6, 7, 8", "does not say where it starts"},
           {"n,count,solutions\n8,1,92\n", "column 'count' or 'solutions'"},
           {"7 40\n8 " + std::string(40, '9'), "does not fit in 128 bits"},
           {"8 92\n\"9 352\n", "line 2: a quote is never closed"},
           {"{\"n\":8,\n", "line 1: it is not valid JSON"},
           {"{\"n\" 8}\n", "line 1: it is not valid JSON"},
           {"8 92\n" + std::string(LineReader::kLongestLine + 1, ' '),
            "line 2 is longer than 1 MiB"},
           {"\x1F\x8B\x08\0"s, "compressed"},
           {"8 92\n\0\0"s, "not UTF-8"},
           {"", "has no term"},
           {"8 92\nand we got for 24 about 226732487925864", "line 2: it has more cells"},
           {"n 8 9\ncount 92 352 724", "line 2: it has more cells than its header"},
           {"A000169 ,1,2,9,64,\nA000171 ,1,0,\n", "none of its sequences is A000170"}}) {
    EXPECT_NE(read_text(text).find(message), std::string::npos) << read_text(text);
  }
}

TEST(Terms, PrefixesAndClassesAreNeverTotals) {
  EXPECT_EQ(read_text("n,all,fundamental\n8,92,12\n", {.unique = true}), "8=12");
  for (const char* const text : {"# A002562\n8 12\n", "n,unique\n8,12\n",
                                 R"({"n":8,"count":"12","prefix":[],"unique":true})"}) {
    EXPECT_NE(read_text(text).find("add --unique"), std::string::npos) << read_text(text);
    EXPECT_NE(read_text(text, {.unique = true}).find("8=12"), std::string::npos) << text;
  }
  EXPECT_NE(read_text(R"({"n":8,"count":"4","prefix":[1]})").find("prefixes"), std::string::npos);
}

/// A first line, then one for each n from 4 to 15.
std::vector<std::string> table_in_form(std::size_t form, const std::map<int, Count>& terms) {
  const std::vector<std::array<std::string, 4>> forms{
      {"# mine", "", " ", ""},
      {"n,count", "", ",", ""},
      {"N;Solutions;Seconds", "", ";", ";0,5"},
      {"size\tresult", "", "\t", ""},
      {"| n | Q(n) |\n|---|---|", "| ", " | ", " |"},
      {"Results", "a(", ") = ", ""},
      {" N:  Total  hh:mm:ss", "", ":  ", "  00:00:01"},
      {"", "{\"n\":", ",\"count\":\"", "\"}"},
      {"", "n=", ": ", ""}};
  const auto& [title, before, between, after] = forms[form % forms.size()];
  std::vector<std::string> lines{title};
  for (int n = 4; n <= 15; ++n) {
    lines.push_back(before);
    lines.back()
        .append(std::to_string(n))
        .append(between)
        .append(to_string(terms.at(n)))
        .append(after);
  }
  return lines;
}

TEST(Terms, AWrongTermNeverPassesInSilenceWhateverIsDamaged) {
  Random random(1);
  const std::map<int, Count> right = test::oeis("A000170");
  constexpr std::string_view kMarks = "*#%\"',;|:=x. \t-/[{(?0";
  for (std::size_t trial = 0; trial < 3'000; ++trial) {
    std::map<int, Count> terms = right;
    const int n = 7 + static_cast<int>(random() % 9);
    const std::string wrong = to_string(terms[n] += 1 + random() % 8);
    std::vector<std::string> lines = table_in_form(trial, terms);
    std::string& victim = lines[random() % 3 == 0 ? n - 3 : random() % lines.size()];
    const std::size_t at = random() % (victim.size() + 1);
    const std::size_t removed = random() % 3, added = random() % 2;
    victim.replace(at, removed, added, kMarks[random() % kMarks.size()]);
    // Its row is still there if its size is followed by its count.
    const std::string& row = lines[n - 3];
    if (!std::regex_search(
            row, std::regex("(^|\\D)" + std::to_string(n) + "\\D(.*\\D)?" + wrong + "(\\D|$)")))
      continue;
    std::string text;
    for (const std::string& line : lines)
      text += line + (&line == &victim && trial % 7 == 0 ? " " : "\n");
    if (victim.starts_with('#') || contains(victim, " #")) continue;  // now a comment
    const std::string read = read_text(text);
    const auto is_right = [&](std::string_view term) {
      const auto parts = split(term, '=');
      return parts[1] == "?" ||
             parts[1] == to_string(published(std::stoi(std::string(parts[0]))).value_or(0));
    };
    EXPECT_TRUE(read.starts_with('f') || !std::ranges::all_of(split(read, ' '), is_right)) << text;
  }
}

TEST(LineReader, StopsAtItsLimitAndCountsLinesAcrossChunks) {
  std::string text;
  for (int i = 0; i < 50'000; ++i) text += "x\r\n";
  std::istringstream whole(text), again(text);
  LineReader lines(whole, "f", 1);
  for (std::size_t number = 1; number <= 50'000; ++number) {
    ASSERT_EQ(lines.next(), "x");
    ASSERT_EQ(lines.number(), number);
  }
  EXPECT_EQ(lines.next(), std::nullopt);
  EXPECT_THROW(LineReader(again, "f", 0).next(), std::invalid_argument);
}

}  // namespace
}  // namespace nqueens::app::readers
