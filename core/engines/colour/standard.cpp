#include "core/engines/colour/standard.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "core/engines/colour/ring.hpp"

namespace nqueens::colour {
namespace {

struct StandardUnit {
  OddSet black_evens;
  Mask black_core;
  unsigned stride;  ///< it keeps one base in so many
  std::uint64_t value;
  double seconds;
};

struct StandardSize {
  int n;
  double count_seconds;
  std::span<const StandardUnit> units;
};

// clang-format off
constexpr StandardUnit kUnits20[] = {
    {0x4b, 0x200, 1, 5274646300, 0.0171}, {0x4d, 0x200, 1, 5427789920, 0.0175},
    {0x93, 0x980, 1, 2457384860, 0.00804}, {0x6b, 0x0, 1, 645666350, 0.00221},
    {0x4b, 0x880, 1, 6582036580, 0.0131}, {0x2d, 0x2380, 1, 1295657020, 0.00318},
    {0x97, 0x980, 1, 16065009100, 0.0211}, {0x97, 0x80, 1, 10459674190, 0.0107},
    {0x57, 0xb00, 1, 9963340450, 0.0197}, {0x95, 0xe00, 1, 601790000, 0.00358},
    {0x4b, 0x180, 1, 1421610190, 0.0127}, {0x53, 0xb00, 1, 5270057240, 0.0135},
    {0x9b, 0x1a80, 1, 2717409940, 0.00491}, {0xf, 0x300, 1, 2225773760, 0.00744},
    {0x5b, 0x900, 1, 9096810170, 0.0154}, {0x57, 0x300, 1, 8752327430, 0.0149},
};

constexpr StandardUnit kUnits24[] = {
    {0x67, 0xb00, 4, 112599303320, 0.0939}, {0xc7, 0xb00, 4, 90182347640, 0.104},
    {0xaf, 0x3900, 4, 32670673700, 0.0424}, {0xf, 0x200, 4, 723352980, 0.055},
    {0xc7, 0x2900, 4, 111387816400, 0.104}, {0x17, 0xe900, 4, 1261801380, 0.0524},
    {0x113, 0x4200, 4, 1062275480, 0.136}, {0xab, 0x700, 4, 20726159440, 0.0342},
    {0x147, 0x6900, 4, 67307234820, 0.043}, {0xad, 0x8300, 4, 95532767960, 0.0846},
    {0x135, 0x800, 4, 72740120880, 0.0654}, {0xbb, 0x6300, 4, 70759954580, 0.032},
};

constexpr StandardUnit kUnits28[] = {
    {0x265, 0x21c00, 16, 95925862200, 0.327}, {0xacb, 0x12b00, 16, 103625224172400, 1.85},
    {0x167, 0x20700, 16, 682699804220, 0.342}, {0x95b, 0x122d00, 16, 5334971020260, 0.302},
    {0xacd, 0xab100, 16, 263521576920, 0.298}, {0x4d3, 0x9800, 16, 2988300361620, 0.46},
    {0x9f, 0x89700, 16, 1989527192800, 2.59}, {0x45d, 0x4a700, 16, 1164364018020, 0.241},
};

constexpr StandardUnit kUnits30[] = {
    {0xaa7, 0xed200, 32, 28432189043580, 1.27}, {0x58f, 0x23e600, 32, 67054898725080, 1.84},
    {0x1b7, 0x148a00, 32, 4828403008520, 1.35}, {0x27b, 0x203e00, 32, 46069602416320, 1.32},
    {0x4e7, 0xd2200, 32, 105796481445480, 2.28}, {0xc9b, 0x4e8f00, 32, 33035910930120, 2.1},
};

constexpr StandardSize kStandardSizes[] = {
    {20, 8.02, kUnits20},
    {24, 2.73e3, kUnits24},
    {28, 2.35e6, kUnits28},
    {30, 1.01e8, kUnits30},
};
// clang-format on

class StandardPlan final : public RingPlan {
 public:
  explicit StandardPlan(const StandardSize& size) : RingPlan(size.n), units_(size.units) {
    deal(units_.size());
  }

  [[nodiscard]] std::optional<RingUnit> unit(UnitId id) const override {
    const StandardUnit& standard = units_[id];
    RingUnit thinned = RingPlan::unit(standard.black_evens, standard.black_core).value();
    thinned.stride = standard.stride;
    return thinned;
  }

 private:
  std::span<const StandardUnit> units_;
};

}  // namespace

std::vector<int> standard_sizes() {
  std::vector<int> sizes;
  for (const StandardSize& size : kStandardSizes) sizes.push_back(size.n);
  return sizes;
}

StandardWork standard_work(int n) {
  const StandardSize* const size = std::ranges::find(kStandardSizes, n, &StandardSize::n);
  assert(size != std::end(kStandardSizes));
  StandardWork work{std::make_shared<StandardPlan>(*size), {}, size->count_seconds};
  for (const StandardUnit& unit : size->units) work.units.push_back({unit.value, unit.seconds});
  return work;
}

}  // namespace nqueens::colour
