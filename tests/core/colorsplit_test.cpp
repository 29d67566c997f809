// The colour kernel against sums of Q(28) that were computed on a GPU, by another program.
//
// R is the mask of a solution's black rows, and C of its black columns. A chunk has the R that
// start with its 12 bits and are the least of their four images. A solution counts twice if C's two
// sides rank above R's, once if they rank the same, and then once more for each different image of
// R.
#include <set>

#include "core/engines/colour/kernel.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

constexpr int kSize = 28;
constexpr Mask kAll = first_bits(kSize), kEven = kEvenLines & kAll, kOdd = kAll ^ kEven;

Mask side(Mask odd_lines) { return std::min(odd_lines, odd_lines ^ kOdd); }
Mask even_side(Mask lines) { return side(reversed(lines & kEven, kSize)); }
std::pair<Mask, Mask> rank_of(Mask lines) {
  return std::minmax({side(lines & kOdd), even_side(lines)});
}

Count weight_of_rows(Mask rows, Kernel& kernel) {
  const int queens = std::popcount(rows & kEven);
  if (queens != std::popcount(rows & kOdd)) return 0;
  const auto rank = rank_of(rows);
  std::vector<Mask> odd_columns = subsets(kOdd, queens);
  std::erase_if(odd_columns, [&](Mask columns) { return side(columns) < rank.first; });
  std::vector<OddSet> black_tails, white_tails;
  for (const Mask columns : odd_columns) {
    black_tails.push_back(odd_set(columns));
    white_tails.push_back(odd_set(kOdd ^ columns));
  }

  const Board board(kSize);
  const Mask black_rows = rows & kOdd, white_rows = ~rows & kEven;
  const std::size_t width = odd_columns.size() + kRowAlignment;
  Count sum;
  for (const Mask even : subsets(kEven, queens)) {
    if (even_side(even) < rank.first || odd_columns.empty()) continue;
    std::vector<std::uint32_t> weights, table(width);
    for (const Mask odd : odd_columns)
      weights.push_back((rank_of(even | odd) > rank) + (rank_of(even | odd) >= rank));
    weights.resize(width);
    const Task black{&board, even, {&black_rows, 1}, black_tails},
        white{&board, kEven ^ even, {&white_rows, 1}, white_tails};
    kernel.prepare(black);
    kernel.tabulate(rows & kEven, weights.data(), {table.data(), width}, {});
    kernel.prepare(white);
    sum += kernel.multiply(~rows & kOdd, {table.data(), width}, {});
  }
  return sum;
}

void check_chunks(Mask first) {
  const auto kernel =
      make_kernel(usable_simd().front(), kSize, {.placements = 1 << 19, .entries = 0});
  std::ifstream file(NQUEENS_TEST_DATA "/expected/colorsplit-28.txt");
  Mask checked = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#') || std::stoul(line) < first) continue;
    const Mask chunk = std::stoul(line);
    Count sum;
    for (Mask rows = chunk << 16; rows >> 16 == chunk; ++rows) {
      const std::set images{rows, rows ^ kAll, reversed(rows, kSize), reversed(rows, kSize) ^ kAll};
      if (*images.begin() == rows) sum += images.size() * weight_of_rows(rows, *kernel);
    }
    EXPECT_EQ(sum, parse_count(line.substr(line.find(' ') + 1))) << chunk;
    ++checked;
  }
  EXPECT_EQ(checked, 2048 - first);
}

TEST(ColorSplit, LightChunksOfQ28Agree) { check_chunks(2046); }
TEST(ColorSplit, DISABLED_LargeChunksOfQ28Agree) { check_chunks(2040); }

}  // namespace
}  // namespace nqueens::colour
