// Reads checkpoint files, and keeps which pieces of which plans they have finished.
#pragma once

#include <nqueens/nqueens.hpp>

#include <filesystem>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/engines/table.hpp"
#include "parallel/checkpoint/format.hpp"
#include "parallel/run/resources.hpp"
#include "parallel/text/line_reader.hpp"

namespace nqueens::checkpoint {

/// A file that has been read.
struct Source {
  std::string path;
  Header header;
  std::size_t records = 0;
  double elapsed = 0;
  double cpu_seconds = 0;
};

/// The first record of a piece.
struct Entry {
  Count value;
  float cpu_seconds = 0;
  float elapsed = 0;
  std::uint32_t source = 0;
  std::uint32_t line = 0;

  [[nodiscard]] bool done() const { return line != 0; }
};

/// What the files of an account have in common, kept so that most files need not be.
struct Runs {
  void add(const Source& source);

  std::optional<Site> site;  ///< with what the files disagree on left empty
  /// By a hash of their names: a run's files ran side by side, and a copy of a file is no more
  /// work.
  std::unordered_map<std::size_t, double> seconds_by_run, cpu_seconds_by_file;
  std::string folder;  ///< of the file with the most records
  std::size_t most_records = 0;
  std::string last_sharded;  ///< when the latest sharded run started
  int shards = 0;            ///< of that run
};

/// All that is recorded for one problem by one plan.
struct Account {
  Problem problem = 0;
  const Engine* engine = nullptr;
  std::shared_ptr<const Plan> plan;
  SchemeId id;
  std::vector<Source> sources;  ///< those that were the first to record some piece
  Runs runs;
  std::vector<Entry> entries;  ///< by piece
  std::size_t done = 0;

  [[nodiscard]] bool complete() const { return done == entries.size(); }
};

class Ledger {
 public:
  /// By problem and plan.
  using Accounts = std::map<std::pair<Problem, const Engine*>, Account>;

  enum class Keep { kFirstSources, kEverySource };

  /// Warns and stops through the resources. With `only`, other problems' records are passed over.
  explicit Ledger(const Resources& resources, std::optional<Problem> only = std::nullopt,
                  Engines engines = all_engines(), Keep keep = Keep::kFirstSources)
      : warning_(resources.warning),
        stop_(resources.stop),
        only_(only),
        engines_(engines),
        keep_(keep),
        memory_(resources.memory) {}

  /// Reads files, and the checkpoint files directly in folders. Damage gets a warning. Throws
  /// std::invalid_argument for an unknown format or plan, and CheckFailed if two records disagree.
  void read(const std::vector<std::filesystem::path>& paths);
  void read(std::istream& stream, const std::filesystem::path& path);

  [[nodiscard]] const Accounts& accounts() const { return accounts_; }

  [[nodiscard]] std::vector<const Account*> accounts_of(const Problem& problem) const;

  /// The engine's name, with the plan's version if the problem has another version here too.
  [[nodiscard]] std::string plan_name(const Account& account) const;

 private:
  void read_records(LineReader& lines, Checksum checksum, Account& account);
  void check_memory(const Account& account) const;
  void warn(const std::string& text) const;
  Account* account_for(const Header& header, const std::filesystem::path& path);

  std::function<void(const std::string&)> warning_;
  Stop stop_;
  std::optional<Problem> only_;
  Engines engines_;
  Keep keep_;
  std::size_t memory_;  ///< the cap, or 0
  Accounts accounts_;
};

/// The ledger of paths that must hold at least one checkpoint file.
Ledger read_existing(const std::vector<std::filesystem::path>& paths, const Resources& resources,
                     Ledger::Keep keep = Ledger::Keep::kFirstSources);

}  // namespace nqueens::checkpoint
