#include "apps/formats/solutions.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <span>

namespace nqueens::app {
namespace {

using Columns = std::span<const int>;

/// Writes the solution with that number, and returns the end of the text.
using Writer = char* (*)(Columns columns, std::uint64_t number, char* out);

/// Writes each number, with the separator after it. A listing is mostly this loop, so it has no
/// branches.
template <char Separator>
char* write_numbers(Columns columns, int offset, char* out) {
  static constexpr auto kTexts = [] {
    std::array<std::array<char, 4>, kMaxSize + 1> texts{};
    for (int i = 0; i <= kMaxSize; ++i) {
      const auto tens = static_cast<char>('0' + i / 10);
      const auto ones = static_cast<char>('0' + i % 10);
      texts[i] = i < 10 ? std::array<char, 4>{ones, Separator, 0, 2}
                        : std::array<char, 4>{tens, ones, Separator, 3};
    }
    return texts;
  }();
  for (const int column : columns) {
    const std::array<char, 4>& text = kTexts[column + offset];
    std::memcpy(out, text.data(), text.size());
    out += text[3];
  }
  return out;
}

char* put(char character, char* out) {
  *out = character;
  return out + 1;
}

char* write_plain(Columns columns, std::uint64_t /*number*/, char* out) {
  return put('\n', write_numbers<' '>(columns, 0, out) - (columns.empty() ? 0 : 1));
}

char* write_numbered(Columns columns, std::uint64_t number, char* out) {
  out = std::to_chars(put('<', out), out + 21, number).ptr;
  return write_plain(columns, number, put('>', out));
}

char* write_tutorial(Columns columns, std::uint64_t /*number*/, char* out) {
  return put('\n', write_numbers<' '>(columns, -1, out));
}

char* write_json(Columns columns, std::uint64_t /*number*/, char* out) {
  out = write_numbers<','>(columns, 0, put('[', out)) - (columns.empty() ? 0 : 1);
  return put('\n', put(']', out));
}

char* write_board(Columns columns, std::uint64_t number, char* out) {
  if (number > 1) out = put('\n', out);
  for (const int column : columns) {
    char* const end = std::fill_n(out, columns.size(), '.');
    out[column - 1] = 'Q';
    out = put('\n', end);
  }
  return out;
}

Writer writer_for(std::string_view format) {
  if (format == "numbered") return write_numbered;
  if (format == "tutorial") return write_tutorial;
  if (format == "json") return write_json;
  return format == "board" ? write_board : write_plain;
}

}  // namespace

std::uint64_t print_solutions(int n, const Options& options, std::string_view format,
                              std::uint64_t limit, Output& output) {
  if (limit == 0) return 0;
  const Writer writer = writer_for(format);
  std::array<char, kMaxSize*(kMaxSize + 1) + 1> text{};
  std::uint64_t printed = 0;
  const auto print = [&](Columns columns) {
    output.write({text.data(), writer(columns, ++printed, text.data())});
    return printed < limit;
  };
  for_each_solution(n, print, options);
  output.flush();
  return printed;
}

}  // namespace nqueens::app
