#include <nqueens/nqueens.hpp>

#include <regex>

#include "apps/terms/reader.hpp"
#include "core/text/line_reader.hpp"
#include "tests/support.hpp"

namespace nqueens::app::terms {
namespace {

using namespace std::string_literals;

/// The terms as "n=value n=? ...", or the message that refuses them.
std::string read_text(const std::string& text, bool unique = false) {
  std::istringstream stream(text);
  try {
    const Reading reading = read(stream, "f", unique);
    if (!reading.errors.empty()) return reading.errors.front();
    std::string shown;
    for (const auto& [n, term] : reading.terms) {
      shown += (shown.empty() ? "" : " ") + std::to_string(n) + "=" +
               (term.value ? to_string(*term.value) : "?");
    }
    return shown;
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Terms, OrdinaryTablesReadAsACleanOneDoes) {
  for (const std::string& text : std::vector<std::string>{
           "8 92\n12 14200\n",
           "8 92\r12 14200",
           "8 queens and more\n2024-01-05 10:00\n8 92\n12 14200\n",
           "2024\nn,count\n8,92\n12,14200\nExported 2024-01-05\n",
           "```\n\uFF18 \uFF19\uFF12\n12 14200\n```\n",
           "\xEF\xBB\xBF# mine\r\n\r\n  8\t92 \r\n12   14200  # checked\r\n\x1A",
           utf16(u"\uFEFFn\tcount\r\n8\t92\r\n12\t14\u00A0200\r\n", false),
           utf16(u"\uFEFF8 92\n12 14200\n", true),
           utf16(u"8 92\n12 14200\n", true),
           utf16(u"n,count\n8,92\n12,14200\n", false),
           "8 92\n12 14,200\n",
           "8,92\n12,\"14,200\"\n",
           "8,92,0.01\n12,14200,1.5\n",
           "n,count\n8,92\n12,\"14,200\"\n,\nTotal,14292\n",
           "sep=;\nResults of 2024;;\n;;\nBoard size;Seconds;Number of "
           "solutions\n8;0,1;92\n12;1,5;14.200\n",
           "Solutions for n queens\n8,92\n12,14200\n",
           "Queens results\n8,92\n12,14200\n",
           "\"Count\",\"N\",\"Note\"\n\"92\",\"8\",\"two\nlines, "
           "\"\"quoted\"\"\"\n\"14200\",\"12\",\"\"\n",
           ",n,count\n0,8.0,92.0\n1,12.0,14200.00\n",
           "n,count\n8,'92\n12,=\"14200\"\n",
           "n,count\n8,9.2E+01\n12,1.4200e4\n",
           "Größe;Zahl\n8;92\n12;14'200\n",
           "| n | fundamental | all |\n|---|---|---|\n| 8 | 12 | 92 |\n| 12 | 1,787 | 14,200 |\n",
           "N Total Unique hh:mm:ss\n8: 92 12 0.00\n12: 14200 1787 0.01\n",
           "a(8) = 92\na(12) = 14200\n",
           "n=8: 92\nn=12: 14200\n",
           "n = 8: 92 solutions in 0.01 s\nn = 12: 14200 solutions in 0.5 s\n",
           "8 12 92\n12 1787 14200\n",
           "dfs 8 92\ndfs 12 14200\n",
           "n 8 12\nall solutions 92 14200\nms 1 30\n",
           "Size,8,12\nUnique,12,1787\nTotal,92,14200\n",
           "Found 92 solutions for n=8, in 3 ms.\nThe 12x12 board has 1787 unique and 14,200 total "
           "solutions\n",
           "n=8 total=92 unique=12\nn=12 total=14200 unique=1787\n",
           "n,count\n8,92\n12,14200\n\nn,first solution "
           "(ms)\n9,3\n\nn,solutions/s\n9,30000\n\nn,ours\n9,31 ms\n",
           "8 92\n12 14200\nTimes\n8 31 ms\n12 95 ms\n",
           "8 & 92 \\\\\n12 & 14200 \\\\\n",
           "| n | 4080 | Q(n) |\n|--|--|--|\n| 8 | 1 | **92** |\n| 12 | 9 | `14200` |\n",
           "threads,speedup\n1,1.0\n2,2\n\nn,count\n8,92\n12,14200\ncards,gain\n4,3\n",
           "8x8\t92\n12x12\t14200\n",
           "n,count\n12,14200\nn,count\n8,92\n12,14200\n",
           "{\"n\":8,\"count\":\"92\"}\n{\"n\":12,\"count\":14200}\n",
           "[\n {\n  \"n\": 8,\n  \"count\": \"92\", \"note\": \"}\"\n },\n {\"n\": 12, \"count\": "
           "\"14200\"}\n]\n",
           "{\"results\": [{\"n\":8,\"count\":92}, {\"n\":12,\"count\":14200}]}",
           "{\"8\": 92, \"12\": 14200}"}) {
    EXPECT_EQ(read_text(text), "8=92 12=14200") << text;
  }
}

TEST(Terms, ARowIsNotTakenForAHeaderOfSizes) {
  EXPECT_EQ(read_text("size 4 2 1\nsize 5 10 25\nsize 6 4 30\nsize 7 40 99"), "4=2 5=10 6=4 7=40");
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
  EXPECT_EQ(read_text("724, 2,680, 14,200, ?"), "10=724 11=2680 12=14200 13=?");
}

TEST(Terms, WhatIsAmbiguousNamesTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"n,count\n21,3.14666E+11\n", "line 2: '3.14666E+11' has been rounded"},
           {"\n\n26 22317699616364000\n", "line 3: 22317699616364000 has been rounded"},
           {"{\"n\":27,\"count\":2.3490796715412253e17}",
            "line 1: '2.3490796715412253e17' has been"},
           {"n;count\n8;92.000\n", "line 2: '92.000' may have a thousands separator"},
           {"n,count\n12,14,200\n", "line 2: more cells than the header"},
           {"8 92\r\n9 35x\r\n", "line 2: '35x' is not a whole number"},
           {"8 92\n-9 352\n", "line 2: '-9' is not a board size"},
           {"n,count\n#REF!,92\n9,352\n", "line 2: '#REF!' is not a board size"},
           {"8 92\nl2 14200\n", "line 2: 'l2' is not a board size"},
           {"8 92\n8 93\n", "line 2: n=8 is 93 here (column 2) but 92 on line 1"},
           {"8 91 11\n9 351 45\n10 723 91\n", "line 1: cannot tell which number is the count"},
           {"5, 6, 7, 8", "which n these terms start at"},
           {"n,count,solutions\n8,1,92\n", "line 2: n=8 is 92 here (column 'solutions') but 1"},
           {"7 40\n8 " + std::string(40, '9'), "does not fit in 128 bits"},
           {"8 92\n\"9 352\n", "line 2: a quote is never closed"},
           {"{\"n\":8,\n", "line 1: it is not valid JSON"},
           {"{\"n\" 8}\n", "line 1: it is not valid JSON"},
           {"8 92\n" + std::string(LineReader::kLongestLine + 1, ' '),
            "line 2 is longer than 1 MiB"},
           {"\x1F\x8B\x08\0"s, "compressed"},
           {"8 92\n\0\0"s, "not text"},
           {"", "has no term"},
           {"8 92 # 9 353", "line 1: ' # 9 353' seems to hold a size and a wrong count"},
           {"8 92\nand we got for 24 about 226732487925864", "line 2: 'and we got"},
           {"n 8 9\ncount 92 352 724", "more cells than the header"},
           {"A000169 ,1,2,9,64,\n", "has no term"}}) {
    EXPECT_NE(read_text(text).find(message), std::string::npos) << read_text(text);
  }
}

TEST(Terms, PrefixesAndClassesAreNeverTotals) {
  const std::string mixed =
      "n,count,prefix,unique\n8,92,,FALSE\n8,12,,TRUE\n8,4,1,false\n9,46,,1\n";
  EXPECT_EQ(read_text(mixed), "8=92");
  EXPECT_EQ(read_text(mixed, true), "8=12 9=46");
  EXPECT_EQ(read_text("n,all,fundamental\n8,92,12\n", true), "8=12");
  for (const char* const text :
       {"# A002562\n8 12\n", "7 6\n8 12\n", "n,unique\n8,12\n", "A002562 ,1,0,0,1,2,",
        R"({"n":8,"count":"12","prefix":[],"unique":true})"}) {
    EXPECT_NE(read_text(text).find("add --unique"), std::string::npos) << read_text(text);
    EXPECT_NE(read_text(text, true).find('='), std::string::npos) << read_text(text, true);
  }
  EXPECT_NE(read_text(R"({"n":8,"count":"4","prefix":[1]})").find("prefixes"), std::string::npos);
}

TEST(Terms, TheOtherSequenceInAStrippedFileIsNoCauseForAWarning) {
  std::istringstream stream("A000170 ,1,1,0,0,2,\nA002562 ,1,0,0,1,\n");
  const Reading reading = read(stream, "f", false);
  EXPECT_EQ(reading.terms.size(), 5);
  EXPECT_TRUE(reading.warnings.empty());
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
    std::istringstream stream(text);
    try {
      const Reading reading = read(stream, "f", false);
      const bool caught = std::ranges::any_of(reading.terms, [](const auto& entry) {
        return entry.second.value != published(entry.first);
      });
      EXPECT_TRUE(caught || !reading.errors.empty()) << text;
    } catch (const std::invalid_argument&) {
      continue;
    }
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
}  // namespace nqueens::app::terms
