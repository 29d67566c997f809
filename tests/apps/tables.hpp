// Files that give 92 for n=8 and 14200 for n=12, in the forms that people write.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace nqueens::test {

inline std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

inline std::vector<std::string> ordinary_tables() {
  return {"8 92\n12 14200\n",
          "8 92\r12 14200",
          "```\n8 92\n12 14200\n```\n",
          "\xEF\xBB\xBF# mine\r\n\r\n  8\t92 \r\n12   14200  # checked\r\n\x1A",
          utf16(u"\uFEFFn\tcount\r\n8\t92\r\n12\t14\u00A0200\r\n", false),
          utf16(u"\uFEFF8 92\n12 14200\n", true),
          "8 92\n12 14,200\n",
          "8,92\n12,\"14,200\"\n",
          "8,92,0.01\n12,14200,1.5\n",
          "n,count\n8,92\n12,\"14,200\"\n,\n",
          "sep=;\nResults of 2024;;\n;;\nBoard size;Seconds;Number of "
          "solutions\n8;0,1;92\n12;1,5;14.200\n",
          "Solutions for n queens\n8,92\n12,14200\n",
          "Queens results\n8,92\n12,14200\n",
          "\"Count\",\"N\",\"Note\"\n\"92\",\"8\",\"two lines, "
          "\"\"quoted\"\"\"\n\"14200\",\"12\",\"\"\n",
          ",n,count\n0,8.0,92.0\n1,12.0,14200.00\n",
          "n,count\n8,'92\n12,=\"14200\"\n",
          "Größe;Zahl\n8;92\n12;14'200\n",
          "| n | fundamental | all |\n|---|---|---|\n| 8 | 12 | 92 |\n| 12 | 1,787 | 14,200 |\n",
          "N Total Unique hh:mm:ss\n8: 92 12 0.00\n12: 14200 1787 0.01\n",
          "a(8) = 92\na(12) = 14200\n",
          "n=8: 92\nn=12: 14200\n",
          "n = 8: 92 solutions in 0.01 s\nn = 12: 14200 solutions in 0.5 s\n",
          "dfs 8 92\ndfs 12 14200\n",
          "n 8 12\nall 92 14200\nms 1 30\n",
          "Size,8,12\nUnique,12,1787\nTotal,92,14200\n",
          "Found 92 solutions for n=8, in 3 ms.\nFound 14,200 solutions for n=12, in 80 ms.\n",
          "Table 1: results\nn,count\n8,92\n12,14200\n",
          "Our results\n8 92\n12 14200\n",
          "# n unique total\n8 12 92\n12 1787 14200\n",
          "Board size  Solutions  Time (s)\n8  92  0.1 s\n12  14 200 (new)  2 s\n",
          "n,count\n8,92\nlarger boards\n12,14200\n",
          "n count\n8 92\nlarger boards\n12 14200\n",
          "Runs of 3 March;;\nn;count;note\n8;92;\n12;14200;x\n",
          "Boards 8 to 12\nn,count\n8,92\n12,14200\n",
          "n,count,expected\n8,92,92\n12,14200,14200\n",
          "n,run,count\n8,\"run #2\",92\n12,\"x;y\",14200\n",
          "8,\"run #2\",92\n12,run #3,14200\n",
          "8,\"x;y\",92\n12,\"z\",14200\n",
          "n,note,count\n8,\"two\n# 3 lines\",92\n12,,14200\n",
          "N= 8:    92\nN=12: 14200\n",
          "Found 92 solutions for n=8\nFound 14200 solution for n=12\n",
          "[8, 92]\n[12, 14200]\n",
          "{\"threads\": 4, \"results\": [{\"n\":8,\"count\":92}, {\"n\":12,\"count\":14200}]}",
          "| N | # Solutions | Time (RTX 4090) |\n|-|-|-|\n| 8 | 92 | 1 |\n| 12 | 14200 | 3 |\n",
          "N  Solutions  Time (RTX 4090)\n--------\n8  92  1\n12  14200  3\n",
          "\\begin{tabular}{p{2cm}r}\n$N$ & $Q(N)$ \\\\ \\hline\n8 & 92 \\\\\n12 & "
          "\\textbf{14\\,200} \\\\\n\\end{tabular}\n",
          "\u2502 n \u2502 count \u2502\n\u2502 8 \u2502 92 \u2502\n\u2502 12 \u2502 14200 "
          "\u2502\n",
          "n,count\n8,9.2E+01\n12,1.4200e4\n",
          "8\t\t92\n12\t14200\n",
          "    n  count\n0   8     92\n1  12  14200\n",
          "N: 8 12\nQ(N): 92 14200\n",
          "8: 92\n12: 14200\n",
          "8 -> 92\n12 -> 14200\n",
          "{'8': 92,\n '12': 14200}",
          "[[8, 92], [12, 14200]]",
          R"({"n": [8, 12], "count": [92, 14200]})",
          R"({"8": {"count": 92, "ms": 1}, "12": {"count": 14200, "ms": 7}})",
          "n=8 total=92 unique=12\nn=12 total=14200 unique=1787\n",
          "8 & 92 \\\\\n12 & 14200 \\\\\n",
          "| n | 4080 | Q(n) |\n|--|--|--|\n| 8 | 1 | **92** |\n| 12 | 9 | `14200` |\n",
          "8x8\t92\n12x12\t14200\n",
          "n,count\n12,14200\nn,count\n8,92\n12,14200\n",
          "{\"n\":8,\"count\":\"92\"}\n{\"n\":12,\"count\":14200}\n",
          "[\n {\n  \"n\": 8,\n  \"count\": \"92\", \"note\": \"}\"\n },\n {\"n\": 12, \"count\": "
          "\"14200\"}\n]\n",
          "{\"results\": [{\"n\":8,\"count\":92}, {\"n\":12,\"count\":14200}]}",
          "{\"8\": 92, \"12\": 14200}"};
}

/// Each is a pattern, and a text that it reads.
inline std::vector<std::pair<std::string, std::string>> patterned_texts() {
  return {
      {"<td>{n}</td><td>{count}</td>", "<h1>2</h1><td>8</td><td>92</td><td>12</td><td>14,200</td>"},
      {"size: {n} count: {count}", "size: 8\ncount:\t92.\n7 7\nsize: 12\r\n  count: 14200"},
      {"N={n}: {}got {count}", "N=7: none\ngot 3\nN=8: not 9, got 92\nN=12: got 14200, in 3 s"},
      {"{count}, // n={n}", "  92, // n=8\n  14200, // n=12\n"},
      {"{n},{count},{}", "8,92,100\n12,14200,200\n"},
      {"({n},{count})", "[( 8,   92)\n,(12,14200 )]"},
      {"N={n}: {count}", "N= 8: 92\nn=12:14200\n3 runs\n"},
      {"{n}:{count}", "8:92\n12:14200\n"}};
}

}  // namespace nqueens::test
