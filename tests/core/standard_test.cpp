// The standard work of `bench`, and the choice of a size for lists.
#include "core/engines/colour/standard.hpp"

#include <cmath>

#include "core/engines/colour/list_sizer.hpp"
#include "core/engines/colour/recount.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

void recount_standard_units(double most_seconds) {
  for (const StandardWork& work : standard_works()) {
    const RingPlan plan(work.n);
    for (std::size_t i = 0; i < work.units.size(); ++i) {
      EXPECT_GT(work.units[i].value, 0);
      if (work.units[i].seconds > most_seconds) continue;
      EXPECT_EQ(recount_plainly(work.units[i].in(plan)), work.units[i].value) << work.n << " " << i;
    }
  }
}

TEST(StandardWork, QuickUnitsEqualThePlainEnumeration) { recount_standard_units(0.013); }
TEST(StandardWork, DISABLED_LargeUnitsEqualThePlainEnumeration) { recount_standard_units(1e9); }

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
