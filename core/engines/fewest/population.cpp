#include "core/engines/fewest/population.hpp"

#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/fewest/population.cpp"
#include <hwy/foreach_target.h>

#include "core/engines/fewest/lines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::fewest::HWY_NAMESPACE {
namespace {

/// A board's solutions go roughly as the product of its free lines' numbers of squares, to this
/// power. It was fitted for the least variance at N=29.
constexpr float kPower = 0.48F;

/// With more free rows than this, the population is smaller. It was fitted in the same way.
constexpr double kLateRows = 14;

struct Member {
  FreeLines free;
  LineKey key;
  int log_guess;  ///< the logarithm of that product, in 256ths of a bit
  double weight;
  double chance = 1;  ///< the probability that each of its children is kept
  double start = 0;   ///< the sum of the chances of all the children before its own
};

/// The place of a mask's set bit number `index`. Only with AVX-512 is `pdep` quick on every CPU.
HWY_INLINE int nth_bit(Mask mask, int index) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  mask = _pdep_u32(bit(index), mask);
#else
  for (int i = 0; i < index; ++i) mask &= mask - 1;
#endif
  return std::countr_zero(mask);
}

class VectorPopulation final : public Population {
 public:
  Generation run(const Board& board, std::size_t size, Random& random, const Stop& stop) override {
    if (board.is_dead()) return {};
    if (board.free_rows() == 0) return {1, 1};
    for (int side = 0; side < 2; ++side) {
      members_[side].resize(size + 2);
      lines_[side].resize(size + 2);
    }
    parents_.resize(size + 3);
    births_.resize(size + 2);
    Generation result;
    members_[0][0] = {
        .free = stepper_.start(board, lines_[0][0]), .key = {}, .log_guess = 0, .weight = 1};
    judge(members_[0][0], lines_[0][0], {0, 0}, 0, lines_[0][0]);
    std::span<Member> living(members_[0].data(), 1);
    // A board with one free row is live only if it is a solution.
    for (int depth = 0; depth + 1 < board.free_row_count() && !living.empty(); ++depth) {
      stop.check();
      // Most of the variance comes in the last rows, where boards die. A smaller population does
      // before those, once the result cannot be exact.
      const double late = kLateRows / (board.free_row_count() - depth);
      const double share = result.exact ? 1 : std::min(1.0, late * late);
      if (thin_out(living, share * static_cast<double>(size))) result.exact = false;
      const double offset = (static_cast<double>(random() >> 40) + 0.5) * 0x1p-24;  // in (0, 1)
      living = breed(living, depth % 2, offset);
    }
    for (const Member& member : living) {
      if (member.key.squares() == 0) continue;
      result.count += member.weight;
      ++result.solutions;
    }
    return result;
  }

 private:
  struct Birth {
    int parent;
    Square square;
  };

  /// Places the queen, and fills in the member's key and guess. The bits of a float are nearly its
  /// logarithm, and any guess leaves the estimate unbiased.
  HWY_INLINE void judge(Member& member, const LineMasks& lines, Square square, Mask queen,
                        LineMasks& after) const {
    Vector<float> products = splat(1.0F);
    const auto multiply = [&](Words squares, Choice<Mask> is_free) HWY_ATTR {
      const Words factors = hn::IfThenElse(is_free, squares, splat(1U));
      products = products * hn::ConvertTo(Tag<float>(), hn::BitCast(Tag<std::int32_t>(), factors));
      if (kLanes<float> < 4) products = hn::Min(products, splat(1e36F));
    };
    member.key = stepper_.tightest_after(lines, member.free, square, queen, after, multiply);
    const Words logs = hn::ShiftRight<15>(hn::BitCast(Tag<Mask>(), products));
    member.log_guess = static_cast<int>(hn::GetLane(hn::SumOfLanes(Tag<Mask>(), logs)));
  }

  /// Sets the chances so that at most `size` children are kept. Returns whether any may be dropped.
  static bool thin_out(std::span<Member> living, double size) {
    int children = 0;
    int best = 0;
    for (const Member& member : living) {
      children += member.key.squares();
      best = std::max(best, member.log_guess);
    }
    if (children <= size) return false;
    double all = 0;
    for (Member& member : living) {
      const float bits =
          std::max(kPower / 256 * static_cast<float>(member.log_guess - best), -100.0F);
      const float guess = std::bit_cast<float>(static_cast<std::int32_t>((bits + 127) * 0x1p23F));
      const auto squares = static_cast<float>(member.key.squares());
      member.chance = member.weight * (guess / std::max(squares, 1.0F));
      all += member.chance * squares;
    }
    const double scale = size / all;
    for (Member& member : living) member.chance = std::min(1.0, member.chance * scale);
    return true;
  }

  /// Lays the children's chances end to end, and keeps those that a comb with unit spacing hits.
  /// Its first tooth is at `offset`. Dead children stay, with no children of their own, so that no
  /// step waits for the one before.
  std::span<Member> breed(std::span<Member> living, int from, double offset) {
    std::ranges::fill(parents_, 0);
    double sum = 0;
    const auto teeth_before = [&](double place) { return static_cast<int>(place + 1 - offset); };
    for (int i = 0; Member & member : living) {
      member.start = sum;
      parents_[teeth_before(sum)] = i++;
      sum += member.chance * member.key.squares();
    }
    const std::span children(members_[1 - from].data(), teeth_before(sum));
    const LineMasks* const lines = lines_[from].data();
    LineMasks* new_lines = lines_[1 - from].data();
    for (int tooth = 0, owner = 0; tooth < std::ssize(children); ++tooth) {
      owner = std::max(owner, parents_[tooth]);
      const Member& parent = living[owner];
      const double one_in = 1 / parent.chance;
      const int index = std::min(static_cast<int>((tooth + offset - parent.start) * one_in),
                                 parent.key.squares() - 1);
      const Square square = parent.key.square(nth_bit(parent.key.allowed(lines[owner]), index));
      children[tooth].free = {parent.free[0] ^ bit(square.row),
                              parent.free[1] ^ bit(square.column)};
      children[tooth].weight = parent.weight * one_in;
      children[tooth].chance = 1;
      births_[tooth] = {owner, square};
    }
    // Apart, each of the two loops is short enough for the processor to overlap its turns.
    for (const Birth* birth = births_.data(); Member & child : children) {
      judge(child, lines[birth->parent], birth->square, 1, *new_lines++);
      ++birth;
    }
    return children;
  }

  LineStepper stepper_;
  std::vector<int> parents_;  ///< by tooth, where a parent's teeth start
  std::vector<Birth> births_;
  std::vector<Member> members_[2];
  std::vector<LineMasks> lines_[2];
};

}  // namespace

std::unique_ptr<Population> new_population() { return std::make_unique<VectorPopulation>(); }

}  // namespace nqueens::fewest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::fewest {

std::unique_ptr<Population> make_population(Simd simd) {
  using Factory = std::unique_ptr<Population> (*)();
  constexpr std::array<Factory, kSimdCount> kVersions = NQUEENS_VERSIONS(new_population);
  return kVersions[static_cast<std::size_t>(simd)]();
}

}  // namespace nqueens::fewest
#endif
