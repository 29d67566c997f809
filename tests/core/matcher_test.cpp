#include "core/engines/join/matcher.hpp"

#include "core/lanes/buffer.hpp"
#include "tests/support.hpp"

namespace nqueens::join {
namespace {

NQUEENS_ON_EVERY_SIMD(Matching);

/// Random signatures that hold a quarter of their `width` bits; the last `tied` of them are tied.
class Side {
 public:
  Side(std::size_t size, std::size_t tied, int width, Random& random)
      : size_(size), below_(size - tied), signatures_(size + kSlack, ~Signature{0}) {
    for (std::size_t i = 0; i < size; ++i) {
      const Signature half_set = random();
      signatures_[i] = half_set & random() & ((Signature{1} << width) - 1);
    }
  }

  [[nodiscard]] Halves halves() const {
    return {{signatures_.data(), below_}, {signatures_.data() + below_, size_ - below_}};
  }

  [[nodiscard]] std::uint64_t try_every_pair(const Side& other) const {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const Signature mine = signatures_[i];
      const Signature* const theirs = other.signatures_.data();
      for (std::size_t j = 0; j < other.size_; ++j) {
        if ((mine & theirs[j]) == 0) total += i < below_ && j < other.below_ ? 2 : 1;
      }
    }
    return total;
  }

 private:
  std::size_t size_, below_;
  std::vector<Signature> signatures_;
};

// Lists of 2048 or more are sorted: into 32-bit lanes at widths 39 and 40, and 64-bit ones above.
TEST_P(Matching, EqualsTryingEveryPair) {
  constexpr std::size_t kCapacity = 5000;
  Random random(5);
  const auto matcher = make_matcher(GetParam(), kCapacity);
  for (const int width : {0, 1, 7, 18, 31, 32, 33, 37, 39, 40, 48, 62}) {
    for (const std::size_t size : {1, 129, 512, 513, 5000}) {
      const std::size_t other_size = 1 + random() % kCapacity;
      const Side a(size, size > 1000 ? 800 : 0, width, random);
      const Side b(other_size, random() % (other_size + 1), width, random);
      EXPECT_EQ(matcher->weigh_pairs(a.halves(), b.halves(), {}), a.try_every_pair(b))
          << width << " " << size;
    }
  }
}

TEST_P(Matching, TakesFullEmptyAndWhollyTiedLists) {
  constexpr std::size_t kFull = 2048;
  Random random(6);
  const auto matcher = make_matcher(GetParam(), kFull);
  for (const int width : {39, 62}) {
    const Side full(kFull, 0, width, random);
    for (const Side& other : {Side(kFull, 0, width, random), Side(kFull, kFull, width, random),
                              Side(0, 0, width, random)}) {
      const std::uint64_t expected = full.try_every_pair(other);
      EXPECT_EQ(matcher->weigh_pairs(full.halves(), other.halves(), {}), expected) << width;
      EXPECT_EQ(matcher->weigh_pairs(other.halves(), full.halves(), {}), expected) << width;
    }
  }
}

}  // namespace
}  // namespace nqueens::join
