// What must not drift unnoticed: the plans that checkpoints rest on, and the search effort.
#include "core/engines/scheme.hpp"
#include "parallel/api/work.hpp"
#include "parallel/checkpoint/format.hpp"
#include "tests/support.hpp"

namespace nqueens {
namespace {

std::uint64_t digest_of_all_sizes(std::string_view engine, int version) {
  Digest digest;
  for (int n = 0; n <= kLargestBoard; ++n) {
    const auto plan = find_plan(engine, version)->make_plan(n);
    digest.add(plan->units());
    digest.add(plan->units_per_piece());
    for (UnitId unit = 0; unit < plan->units(); unit += plan->units() / 499 + 1)
      plan->describe(unit, digest);
  }
  return digest.value();
}

// If one of these fails, checkpoints of released versions would be misread. Do not update the
// number: keep the old plan, and add the new one under a new version.
TEST(Pinned, PlansOfVersion1) {
  EXPECT_EQ(digest_of_all_sizes("dfs", 1), 17518327151651901143U);
  EXPECT_EQ(digest_of_all_sizes("join", 1), 8596684201996605538U);
  EXPECT_EQ(digest_of_all_sizes("colour", 1), 3471790593790115022U);
}

TEST(Pinned, PlansOfVersion2) {
  EXPECT_EQ(digest_of_all_sizes("colour", 2), 10035281252063140398U);
}

TEST(Pinned, PlansOfVersion3) {
  EXPECT_EQ(digest_of_all_sizes("colour", 3), 17474326591673371801U);
}

TEST(Pinned, PlansOfVersion4) { EXPECT_EQ(digest_of_all_sizes("colour", 4), 6785811727354618554U); }

// Each line of the file has a size, then each plan's fingerprint of the empty board, then those of
// the board with its second square blocked.
TEST(Pinned, FingerprintsOfEveryPlanAtEverySize) {
  std::ifstream file(NQUEENS_TEST_DATA "/expected/fingerprints.txt");
  for (int n = 0; n <= kLargestBoard; ++n) {
    Board blocked(n);
    if (n > 1) blocked.restrict_row(0, ~bit(1));
    std::string found = std::to_string(n), expected;
    for (const Problem& problem : {Problem(n), Problem(blocked)}) {
      for (const Engine& engine : planned_engines()) {
        if (engine.takes(problem))
          found += " " + engine.versioned_name() + "=" + Scheme(problem, engine).fingerprint();
      }
    }
    std::getline(file, expected);
    EXPECT_EQ(found, expected);
  }
}

TEST(Pinned, ShardsOfPieces) {
  Digest digest;
  for (PieceId piece = 0; piece < 1'000'000; piece += 997) {
    digest.add(checkpoint::shard_of(piece, 64));
  }
  EXPECT_EQ(digest.value(), 7555239357411666807U);
}

// A change here is a change in search effort. Update the numbers if it is meant.
TEST(Pinned, WorkCounters) {
  const std::map<std::string, std::uint64_t> join_probes{{"avx512-popcnt", 3'772'474},
                                                         {"avx512", 3'772'474},
                                                         {"avx2", 3'769'567},
                                                         {"sse4", 3'772'202},
                                                         {"neon", 3'772'202}};
  const std::map<std::string, Work> colour{{"avx512-popcnt", {1'238'987, 290'135}},
                                           {"avx512", {1'238'987, 290'155}},
                                           {"avx2", {1'238'987, 290'155}},
                                           {"sse4", {1'241'528, 382'820}},
                                           {"neon", {1'241'528, 382'820}}};
  for (const std::string& simd : machine().simd) {
    for (const int threads : {1, 3}) {
      SCOPED_TRACE(simd);
      const Options options{.threads = threads, .simd = simd};
      EXPECT_EQ(count_with_work(*find_engine("dfs"), 13, options).work.boards, 588'000);
      const Work join = count_with_work(*find_engine("join"), 16, options).work;
      EXPECT_EQ(join.boards, 4'922'196);
      // The portable target has one lane or four, depending on the compiler.
      if (simd != "portable") {
        EXPECT_EQ(join.probes, join_probes.at(simd));
        EXPECT_EQ(count_with_work(*find_engine("colour"), 15, options).work, colour.at(simd));
      }
    }
  }
}

}  // namespace
}  // namespace nqueens
