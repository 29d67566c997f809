// All placements of a set of columns in a quadrant, grouped by the rows that they use.
//
// With P(R) the placements of the first |R| columns on the rows R, P(R) is the union over r in R of
// the members of P(R - r) that leave the next column's square in row r unattacked. A placement is
// just its diagonals, so each term is one vector filter. Consecutive units differ in few columns,
// so the levels that they share are kept.
#if defined(NQUEENS_JOIN_QUADRANT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_QUADRANT_INL
#undef NQUEENS_JOIN_QUADRANT_INL
#else
#define NQUEENS_JOIN_QUADRANT_INL
#endif

#include <array>
#include <vector>

#include "core/engines/join/geometry.hpp"
#include "core/engines/join/split.hpp"
#include "core/lanes/buffer.hpp"
#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class Quadrant {
 public:
  struct Column {
    int index = -1;
    Pattern allowed = 0;
    bool last = false;
    bool operator==(const Column&) const = default;
  };
  struct Group {
    std::uint32_t begin = 0, size = 0;
  };

  Quadrant(const QuadrantShape& shape, int half_rows, std::size_t capacity)
      : shape_(shape),
        placements_(capacity),
        keys_(capacity),
        groups_(std::size_t{1} << half_rows) {
    placements_.data()[0] = kSpareBit;
    keys_.data()[0] = 0;
    groups_[0] = {0, 1};
    levels_[0].patterns = {0};
    levels_[0].end = pad(0, 1);
  }

  /// Places the columns, in order, on every subset of `rows`. False if that needs too much room.
  bool build(Pattern rows, std::span<const Column> columns) {
    if (rows != rows_) {
      rows_ = rows;
      built_ = enumerated_ = 0;
    }
    std::size_t kept = 0;
    while (kept < std::min(built_, columns.size()) && levels_[kept + 1].column == columns[kept]) {
      ++kept;
    }
    for (built_ = kept; built_ < columns.size(); ++built_) {
      if (built_ == enumerated_) enumerate_next_level();
      if (!add_level(columns[built_])) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t columns() const { return built_; }
  [[nodiscard]] const std::vector<Pattern>& patterns() const { return levels_[built_].patterns; }
  [[nodiscard]] Group group(Pattern rows) const { return groups_[rows]; }

  /// Indexed by group. Signatures may have kSpareBit set.
  [[nodiscard]] const Signature* signatures() const { return placements_.data(); }
  [[nodiscard]] const std::uint32_t* keys() const { return keys_.data(); }

 private:
  struct Level {
    Column column;
    std::vector<Pattern> patterns;
    std::size_t end = 0;
    std::size_t largest = 1;  ///< the size of its largest group
  };

  void enumerate_next_level() {
    const std::vector<Pattern>& shorter = levels_[enumerated_].patterns;
    std::vector<Pattern>& longer = levels_[++enumerated_].patterns;
    longer.clear();
    for (const Pattern pattern : shorter) {
      const Pattern higher = rows_ & ~first_bits(static_cast<int>(std::bit_width(pattern)));
      for (const int row : Bits(higher)) longer.push_back(pattern | bit(row));
    }
  }

  HWY_NOINLINE bool add_level(const Column& column) {
    Level& level = levels_[built_ + 1];
    const std::size_t begin = levels_[built_].end;
    // Every placement holds kSpareBit, so a square with all bits set is attacked by each.
    std::array<Signature, kMostHalfRows> squares{};
    for (const int row : Bits(rows_)) {
      squares[row] = has(column.allowed, row) ? shape_.square[column.index][row] : ~Signature{0};
    }
    const Vector<Signature> keep = splat(column.last ? shape_.reach : ~Signature{0});
    Signature* const data = placements_.data();
    Group* const groups = groups_.data();
    const std::size_t most_per_pattern = (built_ + 1) * levels_[built_].largest + kLanes<Signature>;
    std::size_t end = begin, largest = 0;
    for (const Pattern pattern : level.patterns) {
      if (end + most_per_pattern > placements_.capacity()) return false;
      const std::size_t first = end;
      for (const int row : Bits(pattern)) {
        const Group from = groups[pattern ^ bit(row)];
        const Vector<Signature> square = splat(squares[row]);
        std::size_t i = 0;
        do {
          const Vector<Signature> placed = load(data + from.begin + i);
          const Packer<Signature> pack(are_disjoint(placed, square));
          store(pack((placed | square) & keep), data + end);
          end += pack.count();
          i += kLanes<Signature>;
        } while (i < from.size);
      }
      groups[pattern] = {static_cast<std::uint32_t>(first),
                         static_cast<std::uint32_t>(end - first)};
      largest = std::max(largest, end - first);
      end = pad(first, end);
    }
    level.largest = largest;
    if (column.last) {
      const Shift<Signature> shift(shape_.key_shift);
      std::uint32_t* const keys = keys_.data();
      for (std::size_t i = begin; i < end; i += kLanes<Signature>) {
        store_as(shift.right(load(data + i)), keys + i);
      }
    }
    level.column = column;
    level.end = end;
    return true;
  }

  /// Fills a group up to whole vectors, at least one, with placements that attack everything.
  HWY_INLINE std::size_t pad(std::size_t first, std::size_t end) {
    store(splat(~Signature{0}), placements_.data() + end);
    return hwy::RoundUpTo(std::max(end, first + 1), kLanes<Signature>);
  }

  const QuadrantShape& shape_;
  Buffer<Signature> placements_;
  Buffer<std::uint32_t> keys_;
  std::vector<Group> groups_;
  std::array<Level, kMostHalfRows + 1> levels_;
  Pattern rows_ = 0;
  std::size_t built_ = 0;       ///< levels whose placements are valid
  std::size_t enumerated_ = 0;  ///< levels whose patterns are valid
};

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
