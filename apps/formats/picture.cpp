#include "apps/formats/picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

namespace nqueens::app {
namespace {

using Squares = std::set<std::pair<int, int>>;

constexpr int kPixels = 24;  // for each square, which is 1 by 1 in the picture's own units

constexpr std::string_view kShapes =
    R"(<path id="queen" d="M.24 .82h.52l.02-.16l.12-.38l-.24 .2l-.16-.32l-.16 .32l-.24-.2l.12 .38z"/>)"
    "\n"
    R"(<g id="block"><path d="M0 0h1v1h-1z" fill="#4a4f57"/>)"
    R"(<path d="M.3 .3l.4 .4m0-.4l-.4 .4" stroke="#c9ccd1" stroke-width=".08"/></g>)"
    "\n";

/// Puts a shape on a square. It gives the link twice, because SVG 1.1 knows only xlink:href.
std::string use(std::string_view shape, std::pair<int, int> square) {
  return fmt::format(R"(<use href="#{0}" xlink:href="#{0}" x="{1}" y="{2}"/>)", shape,
                     square.second - 1, square.first - 1);
}

/// What all the solutions share: the squares, the blocked ones, and the given queens on red.
std::string board_of(int n, const Squares& given, const Squares& blocked) {
  std::string dark;
  for (int at = 0; at < n * n; ++at) {
    if ((at / n + at % n) % 2 == 1) dark += fmt::format("M{} {}h1v1h-1z", at % n, at / n);
  }
  std::string text = fmt::format(
      R"(<g id="board"><rect width="{0}" height="{0}" fill="#f3ead7"/>)"
      R"(<path d="{1}" fill="#c8b48f"/>)"
      R"(<rect width="{0}" height="{0}" fill="none" stroke="#4a4f57" stroke-width=".06"/>)",
      n, dark);
  for (const auto& square : blocked) text += use("block", square);
  for (const auto& [row, column] : given) {
    text +=
        fmt::format(R"(<circle cx="{}.5" cy="{}.5" r=".48" fill="#b3261e"/><g fill="#fff">{}</g>)",
                    column - 1, row - 1, use("queen", {row, column}));
  }
  return text + "</g>\n";
}

}  // namespace

std::string picture_of_solutions(int n, const Options& options, std::uint64_t limit) {
  if (limit > kMostPictured) {
    throw std::invalid_argument(
        fmt::format("a picture holds at most {} boards, not {}", kMostPictured, limit));
  }
  std::vector<std::vector<int>> solutions;
  const auto keep = [&](std::span<const int> columns) {
    solutions.emplace_back(columns.begin(), columns.end());
    return solutions.size() < limit;
  };
  if (limit > 0) for_each_solution(n, keep, options);

  Squares given(options.queens.begin(), options.queens.end());
  for (int row = 0; const int column : options.prefix) given.emplace(++row, column);
  const auto boards = static_cast<int>(std::max<std::size_t>(solutions.size(), 1));
  const int across = std::min(boards, static_cast<int>(std::ceil(std::sqrt(2.0 * boards))));
  const int width = across * (n + 1) + 1;
  const int height = (boards + across - 1) / across * (n + 1) + 1;
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(viewBox="0 0 {0} {1}" width="{2}" height="{3}">)"
      "\n<title>{4} solution(s) for N={5}</title>\n<defs>\n{6}{7}</defs>\n"
      R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      width, height, width * kPixels, height * kPixels, solutions.size(), n, kShapes,
      board_of(n, given, {options.blocks.begin(), options.blocks.end()}));
  solutions.resize(boards);
  for (int i = 0; i < boards; ++i) {
    text += fmt::format(R"svg(<g transform="translate({} {})"><title>{}</title>{})svg",
                        i % across * (n + 1) + 1, i / across * (n + 1) + 1,
                        fmt::join(solutions[i], " "), use("board", {1, 1}));
    for (int row = 0; const int column : solutions[i]) {
      ++row;
      if (!given.contains({row, column})) text += use("queen", {row, column});
    }
    text += "</g>\n";
  }
  return text + "</svg>";
}

}  // namespace nqueens::app
