// Random histories of a checkpoint folder, told to the judge without any file. A model that knows
// who really computed what checks each verdict.
#include "parallel/evidence/judge.hpp"
#include "parallel/evidence/summary.hpp"
#include "tests/support.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr int kSize = 7;  // at which versions 1 and 2 of colour are one plan

struct File {
  const Engine* engine;
  Header header;
  std::vector<Receipt> receipts{};
  bool named_as_audit = false;

  // What really happened.
  int computation = 0;
  Method method = Method::kCount;
};

Count true_value(const Engine& engine, PieceId piece) {
  static std::map<const Engine*, std::vector<Count>> values;
  if (values[&engine].empty()) {
    const auto plan = engine.make_plan(kSize);
    const auto counter = test::ample_counter(*plan);
    for (PieceId i = 0; i < plan->pieces(); ++i)
      values[&engine].push_back(
          plan->sum_over(i, [&](UnitId id) { return counter->count(id, {}); }));
  }
  return values[&engine][piece];
}

class History {
 public:
  explicit History(std::uint64_t seed) : random_(seed) {}

  void step() {
    const Engine& engine = *engines_[random_() % engines_.size()];
    const std::string host = random_() % 3 == 0 ? "faulty" : "sound";
    const auto kind = files_.empty() ? 0 : random_() % 8;
    if (kind < 2) return run(engine, host, random_() % 2 == 0);
    if (kind == 2) return audit(engine, host);
    if (kind == 3) return publish(engine);
    File file = files_[random_() % files_.size()];
    if (kind == 4) {
      const auto first = static_cast<PieceId>(random_() % 20);
      discards_.push_back(random_() % 2 == 0 ? Discard{file.header.file}
                                             : Discard{file.header.file, first, first + 9});
    } else if (kind == 5) {
      std::erase_if(files_, [&](const File& one) { return one.computation == file.computation; });
    } else if (file.method != Method::kRecord) {
      file.named_as_audit = random_() % 2 == 0;
      file.receipts.resize(random_() % (file.receipts.size() + 1));
      files_.push_back(file);
    }
  }

  void check() {
    const Evidence evidence = tell();
    bool any_dispute = false;
    for (const Engine* engine : engines_) {
      const Account* const account = evidence.find(kSize, *engine);
      if (account == nullptr) continue;
      const std::vector<PieceId> disputed = account->disputed();
      any_dispute = any_dispute || !disputed.empty();
      bool all_twice = true;
      for (PieceId piece = 0; piece < account->id.pieces; ++piece) {
        auto [values, runs, audits, counted] = truth(*engine, piece);
        const bool is_disputed = std::ranges::count(disputed, piece) == 1;
        ASSERT_EQ(is_disputed, values.size() > 1) << piece;
        const bool is_counted = account->counted(piece) != nullptr && !is_disputed;
        ASSERT_EQ(account->is_repeated(piece), is_counted && runs.size() > 1) << piece;
        ASSERT_EQ(account->is_audited(piece), is_counted && !audits.empty()) << piece;
        all_twice = all_twice && (runs.size() > 1 || (counted && !audits.empty()));
      }
      const auto others = independent_plans(evidence, *account);
      for (const Account* other : others) ASSERT_NE(other->id.plan, engine->name);
      ASSERT_TRUE(!is_repeated_in_full(*account) || all_twice);
      twice += account->complete() && (is_repeated_in_full(*account) || !others.empty());
    }
    ASSERT_EQ(evidence.disputes(kSize).empty(), !any_dispute);
    disputes += any_dispute;
    if (any_dispute) {
      ASSERT_THROW(judge(evidence, kSize, Resources()), Disputed);
    }
  }

  /// Discards the faulty machine, copies its files back, and counts again.
  void recover() {
    std::erase_if(files_, [](const File& file) { return file.method == Method::kRecord; });
    for (const File& file : faulty_) {
      discards_.push_back({file.header.file});
      files_.push_back(file);
    }
    for (const Engine* engine : engines_)
      run(*engine, "sound", /*only_missing=*/true, /*all=*/true);
    const Evidence evidence = tell();
    ASSERT_EQ(judge(evidence, kSize, Resources()), 40);
  }

  int disputes = 0, twice = 0;

 private:
  struct Truth {
    std::set<Count> values;
    std::set<int> runs, audits;
    bool counted = false;
  };

  [[nodiscard]] bool is_discarded(const std::string& file, PieceId piece) const {
    return std::ranges::any_of(discards_,
                               [&](const Discard& d) { return d.file == file && d.covers(piece); });
  }

  /// Whether any work of the piece has been discarded, which voids it in every record.
  [[nodiscard]] bool is_void(PieceId piece) const {
    return std::ranges::any_of(discards_, [&](const Discard& one) { return one.covers(piece); });
  }

  [[nodiscard]] Truth truth(const Engine& engine, PieceId piece) const {
    Truth truth;
    std::set<Count> quoted;
    for (const File& file : files_) {
      if (file.engine->name != engine.name || is_discarded(file.header.file, piece)) continue;
      for (const Receipt& receipt : file.receipts) {
        if (receipt.piece != piece || (file.method == Method::kRecord && is_void(piece))) continue;
        truth.values.insert(receipt.value);
        truth.counted = truth.counted || file.method != Method::kAudit;
        if (file.method == Method::kCount) truth.runs.insert(file.computation);
        if (file.method == Method::kAudit) truth.audits.insert(file.computation);
        if (receipt.against && !is_discarded(receipt.against->file, piece))
          quoted.insert(receipt.against->value);
      }
    }
    if (!truth.counted) truth.values.merge(quoted);
    return truth;
  }

  /// In a random order, which must not matter.
  Evidence tell() {
    Evidence evidence;
    std::ranges::shuffle(files_, random_);
    const std::size_t early = random_() % (discards_.size() + 1);
    for (const Discard& discard : std::span(discards_).first(early)) evidence.add_discard(discard);
    for (int number = 0; const File& file : files_) {
      const Location path{"folder/" + std::to_string(number++)};
      Account& account = evidence.account_for(kSize, *file.engine);
      Source& source = evidence.add_file(account, file.header, path, file.named_as_audit);
      for (const Receipt& receipt : file.receipts)
        evidence.add_receipt(account, source, receipt, {path, file.header.site.host, 2});
    }
    for (const Discard& discard : std::span(discards_).subspan(early))
      evidence.add_discard(discard);
    return evidence;
  }

  // A third of the files are as release 1.1 wrote them, and do not state their method.
  File new_file(const Engine& engine, const std::string& host, Method method) {
    const std::string id = std::to_string(++computations_);
    const bool stated = method == Method::kRecord || random_() % 3 != 0;
    const Header header{.scheme = {.fingerprint = "any"},
                        .run = method == Method::kCount ? id : "run of " + id,
                        .file = id,
                        .site = {host},
                        .method = stated ? method : Method::kUnstated};
    return {&engine, header, {}, method == Method::kAudit, computations_, method};
  }

  Count compute(const File& file, PieceId piece) {
    const bool slips = file.header.site.host == "faulty" && random_() % 16 == 0;
    return true_value(*file.engine, piece) + (slips ? 24 : 0);
  }

  void keep(const File& file) {
    files_.push_back(file);
    if (file.header.site.host == "faulty") faulty_.push_back(file);
  }

  void run(const Engine& engine, const std::string& host, bool only_missing, bool all = false) {
    Evidence evidence = tell();
    const Account& account = evidence.account_for(kSize, engine);
    File file = new_file(engine, host, Method::kCount);
    all = all || random_() % 2 == 0;
    for (PieceId piece = 0; piece < account.id.pieces; ++piece) {
      if ((all || random_() % 2 == 0) && (!only_missing || account.counted(piece) == nullptr))
        file.receipts.push_back({piece, compute(file, piece)});
    }
    keep(file);
  }

  void audit(const Engine& engine, const std::string& host) {
    Evidence evidence = tell();
    File file = new_file(engine, host, Method::kAudit);
    evidence.account_for(kSize, engine).for_each_piece([&](PieceId piece, const Entry& entry) {
      if (random_() % 2 == 0) return;
      Receipt& receipt = file.receipts.emplace_back(Receipt{piece, compute(file, piece)});
      if (receipt.value != entry.value && file.header.method == Method::kAudit)
        receipt.against = {entry.source().header.file, entry.copy->host, entry.value};
    });
    keep(file);
  }

  void publish(const Engine& engine) {
    Evidence evidence = tell();
    const Account& account = evidence.account_for(kSize, engine);
    File file = new_file(engine, "", Method::kRecord);
    account.for_each_piece([&](PieceId piece, const Entry& entry) {
      file.receipts.push_back({piece, entry.value});
    });
    if (account.complete()) keep(file);
  }

  Random random_;
  std::array<const Engine*, 3> engines_{find_plan("colour", 1), find_plan("colour", 2),
                                        find_plan("dfs", 1)};
  std::vector<File> files_, faulty_;
  std::vector<Discard> discards_;
  int computations_ = 0;
};

TEST(Evidence, NeverOverstatesNorLosesADisputeAndRecoversByDiscarding) {
  int disputes = 0, twice = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    History history(seed);
    for (int step = 0; step < 12; ++step) {
      history.step();
      ASSERT_NO_FATAL_FAILURE(history.check());
    }
    ASSERT_NO_FATAL_FAILURE(history.recover());
    disputes += history.disputes;
    twice += history.twice;
  }
  EXPECT_GT(disputes, 100);
  EXPECT_GT(twice, 30);
}

/// Two files that hold piece 0, with these names in their headers.
const Account& two_files(Evidence& evidence, const std::string& second_file, Count second_value) {
  Account& account = evidence.account_for(kSize, main_engine());
  const auto add = [&](const Location& path, const std::string& file, Count value) {
    const Header header{.scheme = account.id, .run = "job", .file = file, .method = Method::kCount};
    evidence.add_receipt(account, evidence.add_file(account, header, path), {0, value},
                         {path, "host", 2});
  };
  add({"a.jsonl"}, "job", 3);
  add({"b.jsonl"}, second_file, second_value);
  return account;
}

TEST(Evidence, CopiesOfOneFileThatDifferAreADispute) {
  Evidence evidence;
  EXPECT_EQ(two_files(evidence, "job", 6).disputed(), std::vector<PieceId>{0});
}

TEST(Evidence, TwoFilesOfOneRunRepeatNothing) {
  Evidence evidence;
  EXPECT_FALSE(two_files(evidence, "rank 1", 3).is_repeated(0));
}

TEST(Evidence, AnOldRanksFileIsNoAuditWhateverItIsNamed) {
  Evidence evidence;
  Account& account = evidence.account_for(kSize, main_engine());
  Header header{.scheme = account.id, .run = "job", .file = "rank 1", .method = Method::kUnstated};
  const Source& rank = evidence.add_file(account, header, {"a.audit"}, /*named_as_audit=*/true);
  EXPECT_EQ(rank.method(), Method::kAudit);
  header.file = "job";
  evidence.add_file(account, header, {"b.jsonl"});
  EXPECT_EQ(rank.method(), Method::kCount);
}

}  // namespace
}  // namespace nqueens::checkpoint
