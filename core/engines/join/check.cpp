#include "core/engines/join/check.hpp"

#include <algorithm>
#include <vector>

#include "core/engines/join/matcher.hpp"
#include "core/lanes/buffer.hpp"
#include "core/plan/plan.hpp"

namespace nqueens::join {
namespace {

// The longer list is the shortest that is sorted into buckets, and both are long enough to part.
constexpr std::size_t kLong = 2048, kShort = 600, kTied = 100;

/// Random signatures that hold a quarter of their bits, with the slack that the matcher reads.
std::vector<Signature> random_list(std::size_t size, int width, Random& random) {
  std::vector<Signature> list(size + kSlack);
  for (Signature& signature : list) {
    const Signature half = random();
    signature = (half & random()) >> (64 - width);
  }
  return list;
}

bool matches_every_pair(Matcher& matcher, std::size_t below, int width) {
  Random random(width);
  const auto a = random_list(below + kTied, width, random);
  const auto b = random_list(kShort + kTied, width, random);
  std::uint64_t expected = 0;
  for (std::size_t i = 0; i < below + kTied; ++i) {
    for (std::size_t j = 0; j < kShort + kTied; ++j) {
      if ((a[i] & b[j]) == 0) expected += i < below && j < kShort ? 2 : 1;
    }
  }
  return matcher.weigh_pairs({{a.data(), below}, {a.data() + below, kTied}},
                             {{b.data(), kShort}, {b.data() + kShort, kTied}}, {}) == expected;
}

}  // namespace

// Sorting takes seven bits off these lists, so 39 bits leave 32-bit lanes and more leave 64.
bool is_sound(Simd simd, int n) {
  const auto width = static_cast<int>(Geometry(n).bits_by_length().size());
  const auto matcher = make_matcher(simd, kLong + kTied);
  if (!matches_every_pair(*matcher, kLong / 2, width)) return false;
  if (width < 39) return true;
  return matches_every_pair(*matcher, kLong, 39) && matches_every_pair(*matcher, kLong, width);
}

}  // namespace nqueens::join
