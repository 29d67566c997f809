// Checkpoints through the library. tests/programs/test_batch.py has the signals and the messages.
#include <nqueens/nqueens.hpp>

#include "parallel/api/tally.hpp"
#include "parallel/evidence/judge.hpp"
#include "parallel/evidence/summary.hpp"
#include "tests/parallel/folder.hpp"
#include "tests/support.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

class Checkpoint : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] static Options options() { return {.threads = 2, .engine = GetParam()}; }
  [[nodiscard]] Batch batch(int shard = 0, int shards = 0) const {
    return {folder_.path(), shard, shards};
  }
  static Count total(int n) { return test::oeis("A000170").at(n); }

  test::Folder folder_;
};

INSTANTIATE_TEST_SUITE_P(, Checkpoint, testing::Values("dfs", "join", "colour"),
                         [](const auto& info) { return info.param; });

TEST_P(Checkpoint, AStopAtEveryStopPointLosesNothing) {
  std::uint64_t check = 1;
  const Executor until_stopped = [&](const Job& job, Dispatcher& dispatcher) {
    const Stop stop = Stop::at_check(check);
    const auto counter = test::ample_counter(*job.scheme.plan);
    while (const auto piece = dispatcher.take()) {
      dispatcher.finish({*piece, job.scheme.plan->sum_over(*piece, [&](UnitId unit) {
                           return counter->count(unit, stop);
                         })});
    }
  };
  for (;; ++check) {
    const test::Folder fresh;
    const Report first = tally_with(until_stopped, Request(8, options()), {fresh.path()});
    const Report second = tally(8, options(), {fresh.path()});
    ASSERT_EQ(second.count, total(8)) << check;
    ASSERT_EQ(first.pieces_saved + second.pieces_saved, second.pieces) << check;
    if (first.count) break;
  }
  EXPECT_GT(check, 20);
}

TEST_P(Checkpoint, AFileCutAnywhereResumesToTheTotal) {
  tally(6, options(), batch());
  const std::string whole = test::contents(folder_.files().at(0));
  for (std::size_t length = 0; length < whole.size(); length += 7) {
    const test::Folder fresh;
    test::write(fresh.path() / "cut.jsonl", whole.substr(0, length));
    const Report report = tally(6, options(), {fresh.path()});
    ASSERT_EQ(report.count, total(6)) << length;
    const auto lines =
        static_cast<std::size_t>(std::count(whole.data(), whole.data() + length + 1, '\n'));
    EXPECT_EQ(report.pieces - report.pieces_saved, std::max<std::size_t>(lines, 1) - 1) << length;
  }
}

TEST_P(Checkpoint, NoChangedBitChangesAValue) {
  tally(6, options(), batch());
  const std::string whole = test::contents(folder_.files().at(0));
  const Reader sound = read_existing({folder_.path()}, Resources());
  const Account& expected = *sound.evidence().accounts().at(0);
  for (std::size_t at = 0; at + 1 < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
    int warnings = 0;
    Reader reader(Resources({.warning = [&](const std::string&) { ++warnings; }}));
    std::istringstream stream(damaged);
    reader.read(stream, "damaged.jsonl");
    EXPECT_GT(warnings, 0) << at;
    for (const Account* account : reader.evidence().accounts()) {
      EXPECT_GE(account->done() + 2, expected.done()) << at;
      account->for_each_piece([&](PieceId piece, const Entry& entry) {
        EXPECT_EQ(entry.value, expected.counted(piece)->value);
      });
    }
  }
}

TEST_P(Checkpoint, ShardsPartitionThePieces) {
  for (const int shards : {1, 7, 100}) {
    const test::Folder fresh;
    std::size_t saved = 0;
    for (int shard = 1; shard <= shards; ++shard) {
      const Report report = tally(8, options(), {fresh.path(), shard, shards});
      EXPECT_EQ(report.count, std::nullopt);
      EXPECT_EQ(report.pieces_saved, report.pieces);
      saved += report.pieces_saved;
    }
    const Report merged = merge({fresh.path()}).at(0);
    EXPECT_EQ(merged.count, total(8));
    EXPECT_EQ(merged.pieces, saved);
  }
}

TEST_P(Checkpoint, AnotherNumberOfShardsRedoesNothing) {
  std::size_t saved = tally(11, options(), batch(2, 3)).pieces_saved;
  EXPECT_EQ(merge({folder_.path()}).at(0).short_shards, std::vector({1, 3}));
  for (int shard = 1; shard <= 4; ++shard) {
    saved += tally(11, options(), batch(shard, 5)).pieces_saved;
  }
  const Report last = tally(11, {}, batch());
  EXPECT_EQ(last.engine, GetParam());
  EXPECT_EQ(last.count, total(11));
  EXPECT_EQ(saved + last.pieces_saved, last.pieces);
}

TEST_P(Checkpoint, SizesAndPlansAreNeverAddedTogether) {
  const Options other{.engine = GetParam() == "dfs" ? "join" : "dfs"};
  tally(9, options(), batch(1, 2));
  tally(9, other, batch(2, 2));
  tally(10, options(), batch());
  const std::vector<Report> reports = merge({folder_.path()});
  ASSERT_EQ(reports.size(), 2);
  EXPECT_EQ(reports[0].count, std::nullopt);
  EXPECT_EQ(reports[1].count, total(10));
  EXPECT_EQ(tally(9, options(), batch()).count, total(9));
  EXPECT_EQ(tally(9, other, batch()).count, total(9));
}

TEST_P(Checkpoint, NoCallGivesATotalThatDiffersFromThePublishedTerm) {
  // The error is a multiple of 8, so the congruence does not show it.
  const Executor miscount = [](const Job& job, Dispatcher& dispatcher) {
    Count value = job.scheme.plan->divisor() * Count(100);
    while (const auto piece = dispatcher.take())
      dispatcher.finish({*piece, std::exchange(value, 0)});
  };
  EXPECT_THROW(tally_with(miscount, Request(8, options()), {}), WrongTotal);
  EXPECT_THROW(tally_with(miscount, Request(8, options()), batch()), WrongTotal);
  EXPECT_THROW(tally(8, options(), batch()), WrongTotal);
  EXPECT_THROW(merge({folder_.path()}), WrongTotal);
}

TEST_P(Checkpoint, SumsPass64Bits) {
  // No term is published for N=30, so made-up values stand unchallenged.
  int large_pieces = 8;
  const Executor invent = [&](const Job& job, Dispatcher& dispatcher) {
    Count value = job.scheme.plan->divisor() * Count(~std::uint64_t{0});
    for (int given = 0; const auto piece = dispatcher.take(); ++given) {
      dispatcher.finish({*piece, given < large_pieces ? value : 0});
    }
  };
  EXPECT_EQ(to_string(tally_with(invent, Request(30, options()), {}).count.value()),
            "147573952589676412920");
  large_pieces = 4;  // which breaks the congruence
  EXPECT_THROW(tally_with(invent, Request(30, options()), {}), CheckFailed);
  Journal journal(folder_.path(), {.scheme = Scheme(0, *find_engine(GetParam())).id()});
  journal.add({0, Count::Value{3} << 70});
  journal.save();
  EXPECT_EQ(
      read_existing({folder_.path()}, Resources()).evidence().accounts().at(0)->counted(0)->value,
      Count::Value{3} << 70);
}

// The folders in tests/data/checkpoints were written by the first release of each plan. They never
// change.

TEST_P(Checkpoint, AHalfFinishedFolderOfTheFirstReleaseIsFinished) {
  fs::copy(fs::path(NQUEENS_TEST_DATA) / "checkpoints/v1" / GetParam(), folder_.path());
  for (const int n : {10, 11}) {
    const Report report =
        tally(n, {.warning = [](const std::string& text) { ADD_FAILURE() << text; }}, batch());
    EXPECT_EQ(report.count, total(n));
    EXPECT_EQ(report.engine, GetParam());
    EXPECT_NEAR(report.pieces_saved, report.pieces / 2.0, 1);
  }
}

TEST(Ring, AHalfFinishedFolderOfItsFirstReleaseIsFinished) {
  const test::Folder folder;
  fs::copy(fs::path(NQUEENS_TEST_DATA) / "checkpoints/v1/ring", folder.path());
  const Report report = tally(12, {.engine = "colour"}, {folder.path()});
  EXPECT_EQ(report.count, 14'200);
  EXPECT_EQ(report.plan_version, 3);
  EXPECT_EQ(report.pieces_saved, report.pieces / 2);
}

TEST(OddPlan, AHalfFinishedFolderOfItsFirstReleaseIsFinished) {
  const test::Folder folder;
  fs::copy(fs::path(NQUEENS_TEST_DATA) / "checkpoints/v2/odd", folder.path());
  for (const int n : {9, 10}) {
    const Report report = tally(n, {}, {folder.path()});
    EXPECT_EQ(report.count, test::oeis("A000170").at(n));
    EXPECT_EQ(report.plan_version, 4);
    EXPECT_EQ(report.pieces_saved, report.pieces / 2);
  }
}

TEST(Ring, ACheckpointOfVersion2GoesOnAsItIsAndANewOneTakesTheRing) {
  const test::Folder begun, fresh;
  tally(20, {.engine = "colour@2"}, {begun.path(), 1, 10'000});
  for (const char* const engine : {"auto", "colour"}) {
    EXPECT_EQ(tally(20, {.engine = engine}, {begun.path(), 2, 10'000}).plan_version, 2);
    EXPECT_EQ(tally(20, {.engine = engine}, {fresh.path(), 2, 1'000}).plan_version, 3);
  }
}

TEST_P(Checkpoint, PiecesOfLargerSizesKeepTheirRecordedValues) {
  const fs::path root = fs::path(NQUEENS_TEST_DATA) / "checkpoints/v1";
  std::vector folders{root / (GetParam() + "-samples")};
  if (GetParam() == "colour") {
    folders.push_back(root / "ring-samples");
    folders.push_back(root / "../v2/odd-samples");
  }
  const Reader reader = read_existing(folders, Resources());
  for (const Account* account : reader.evidence().accounts()) {
    const auto plan = account->scheme().plan;
    const auto counter = test::ample_counter(*plan);
    ASSERT_GT(account->done(), 0);
    account->for_each_piece([&](PieceId piece, const Entry& entry) {
      EXPECT_EQ(plan->sum_over(piece, [&](UnitId unit) { return counter->count(unit, {}); }),
                entry.value)
          << plan->size() << " " << piece;
    });
  }
}

TEST_P(Checkpoint, AnAuditIsSpreadOverTheFilesAndFindsTheFaultyOne) {
  const Executor miscount = [](const Job&, Dispatcher& dispatcher) {
    while (const auto piece = dispatcher.take()) dispatcher.finish({*piece, 999'999});
  };
  tally_with(miscount, Request(11, options()), batch(1, 100));
  const fs::path faulty = folder_.files().at(0);
  tally(11, options(), batch(2, 2));
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Audit result = audit({folder_.path()}, {.sample = 2, .seed = seed});
    EXPECT_EQ(result.checked, 2);
    ASSERT_EQ(result.discrepancies.size(), 1);
    EXPECT_EQ(result.discrepancies[0].file, faulty);
    for (const auto& entry : fs::directory_iterator(folder_.path())) {
      if (kind_by_name(entry) == Kind::kAudit) fs::remove(entry);
    }
  }
  fs::remove(faulty);
  const Audit all = audit({folder_.path()}, {.sample = 1'000'000});
  EXPECT_EQ(all.checked, all.recorded);
  EXPECT_TRUE(all.discrepancies.empty());
}

void expect_no_loss_to_old_copies(bool closed) {
  const test::Folder folder;
  Journal journal(folder.path(), {.scheme = Scheme(10, main_engine()).id()});
  Reader follower{Resources()};
  std::map<fs::path, std::string> copies;
  for (PieceId piece = 0; piece < 30; ++piece) {
    journal.add({piece, piece, 1});
    journal.save();
    follower.read({folder.path()});
    for (const fs::path& file : folder.files()) {
      if (piece % 4 == 0) copies[file] = test::contents(file);
    }
    // A copy may also be only half written.
    for (const auto& [file, text] : copies) {
      if (piece % 4 == 3 && (closed || &text == &copies.rbegin()->second))
        test::write(file, text.substr(0, closed ? text.size() / 2 : SIZE_MAX));
    }
  }
  journal.save();
  if (closed) journal.close();
  for (const auto& [file, text] : copies) {
    if (closed) test::write(file, text);
  }
  const Reader fresh = read_existing({folder.path()}, Resources());
  for (const Evidence* evidence : {&std::as_const(follower).evidence(), &fresh.evidence()}) {
    const Account& account = *evidence->accounts().at(0);
    EXPECT_EQ(account.done(), 30);
    EXPECT_EQ(account.confirmed().repeated, 0);
    EXPECT_EQ(summarise(account).cpu_seconds, 30);
  }
}

TEST(Journal, LosesNothingWhenItsFileIsReplacedByAnOldCopy) {
  expect_no_loss_to_old_copies(/*closed=*/false);
  expect_no_loss_to_old_copies(/*closed=*/true);
}

TEST(PlanVersions, TwoOfOneEngineRunSideBySide) {
  Engine second = *find_engine("join");
  second.name = "dfs";
  second.plan_version = 2;
  const std::array table{*find_engine("dfs"), second};
  const std::size_t old_pieces = table[0].make_plan(10)->pieces(),
                    new_pieces = second.make_plan(10)->pieces();
  ASSERT_NE(old_pieces, new_pieces);
  const Options options{.engine = "dfs"};
  const test::Folder begun, fresh;
  const Report half = tally(10, options, {begun.path(), 1, 2});

  const Report resumed = tally_with(execute_here, Request(10, options, table), {begun.path()});
  EXPECT_EQ(resumed.count, 724);
  EXPECT_EQ(half.pieces_saved + resumed.pieces_saved, old_pieces);
  const Report started = tally_with(execute_here, Request(10, options, table), {fresh.path()});
  EXPECT_EQ(started.count, 724);
  EXPECT_EQ(started.pieces_saved, new_pieces);

  Reader both(Resources(), nullptr, table);
  both.read({begun.path(), fresh.path()});
  ASSERT_EQ(both.evidence().accounts().size(), 2);
  EXPECT_EQ(complete_accounts(both.evidence(), 10).size(), 2);
  EXPECT_EQ(judge(both.evidence(), 10, Resources()), 724);
  EXPECT_THROW(merge({fresh.path()}), std::invalid_argument);
}

}  // namespace
}  // namespace nqueens::checkpoint
