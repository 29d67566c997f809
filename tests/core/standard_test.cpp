// The standard work of `bench`, and the choice of a size for lists.
#include "core/engines/colour/standard.hpp"

#include <cmath>
#include <numeric>

#include "core/engines/colour/list_sizer.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

/// Recounts so many of the quickest units of one size.
void recount_standard_units(int n, std::size_t most) {
  const StandardWork work = colour::standard_work(n);
  std::vector<UnitId> ids(work.units.size());
  std::iota(ids.begin(), ids.end(), 0);
  ASSERT_EQ(work.plan->units(), ids.size());
  std::ranges::sort(ids, {}, [&](UnitId id) { return work.units[id].seconds; });
  ids.resize(std::min(ids.size(), most));
  for (const UnitId id : ids) {
    EXPECT_GT(work.units[id].value, 0);
    EXPECT_EQ(work.plan->recount(id, usable_simd().front(), {}), work.units[id].value)
        << n << " " << id;
  }
}

TEST(StandardWork, QuickUnitsOfEverySizeEqualThePlainEnumeration) {
  recount_standard_units(20, 8);
#ifdef NDEBUG  // these would take many minutes under the sanitizers
  recount_standard_units(24, 3);
  recount_standard_units(28, 1);
  recount_standard_units(30, 1);
#endif
}

TEST(StandardWork, DISABLED_LargeUnitsEqualThePlainEnumeration) {
  for (const int n : colour::standard_sizes()) recount_standard_units(n, SIZE_MAX);
}

TEST(ListSizer, FollowsTheBestSizeThroughNoiseAndAsItChanges) {
  Random random(19);
  ListSizer sizer(1 << 19, 1 << 15, 1 << 20);
  for (const int best : {20, 16, 18}) {
    double spent = 0;
    constexpr int kCalls = 60'000;
    for (int call = 0; call < kCalls; ++call) {
      if (call % 35 == 0) sizer.start_task();
      const double pace = std::pow(1.15, std::abs(std::log2(sizer.next()) - best));
      const double placements = 1000 + random() % 1000;
      sizer.report(pace * placements * std::lognormal_distribution(0.0, 0.1)(random), placements);
      spent += pace;
    }
    EXPECT_LT(spent / kCalls, 1.03) << best;
  }
}

}  // namespace
}  // namespace nqueens::colour
