// Reads checkpoint files, and keeps which pieces of which plans they have finished. It remembers
// where each file ended, so reading the same paths again costs only what is new.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "parallel/evidence/account.hpp"
#include "parallel/run/resources.hpp"
#include "parallel/text/line_reader.hpp"

namespace nqueens::checkpoint {

class Ledger {
 public:
  /// By problem and plan.
  using Accounts = std::map<std::pair<Problem, const Engine*>, Account>;
  using Filter = std::function<bool(const Problem&)>;

  /// Warns and stops through the resources. With `wanted`, other problems' records are passed over.
  explicit Ledger(Resources resources, Filter wanted = nullptr, Engines engines = all_engines())
      : resources_(std::move(resources)), wanted_(std::move(wanted)), engines_(engines) {}

  /// Reads files, and the checkpoint files directly in folders. A file may also be a published
  /// record. Damage gets a warning, once. Throws std::invalid_argument for an unknown format or
  /// plan, and CheckFailed if two records disagree.
  void read(const std::vector<std::filesystem::path>& paths);
  void read(std::istream& stream, const std::filesystem::path& path);

  /// Reads only the saved audits in a folder, which need not exist.
  void read_audits(const std::filesystem::path& folder);

  /// Reads one file even if a stop has been requested. Returns false if the file has gone.
  bool read_file(const std::filesystem::path& path, const Stop& stop = {});

  [[nodiscard]] const Accounts& accounts() const { return accounts_; }
  [[nodiscard]] std::vector<const Account*> accounts_of(const Problem& problem) const;
  [[nodiscard]] const Account* find(const Problem& problem, const Engine& engine) const;

  /// The engine's name, with the plan's version if the problem has another version here too.
  [[nodiscard]] std::string plan_name(const Account& account) const;

  /// The latest that has been read from a source, or null.
  [[nodiscard]] const Heartbeat* heartbeat_of(const Source& source) const;

  /// Whether the latest `read` found no copy of some file that has records in the account.
  [[nodiscard]] bool has_lost_a_file(const Account& account) const;

  /// If set, it is told of each piece that is new to its account.
  std::function<void(const Account&, PieceId)> on_piece;

 private:
  /// How far a file has been read.
  struct Cursor {
    std::uintmax_t size = 0;
    LineReader::Place place{};
    Account* account = nullptr;  ///< null if its records are not wanted
    std::uint32_t source = 0;
    Checksum checksum = 0;
    bool is_audit = false;
    std::uint32_t reading = 0;  ///< the last that found the file
  };

  void read_on(std::istream& stream, const std::filesystem::path& path, Cursor& cursor,
               const Stop& stop);
  void read_records(LineReader& lines, const std::string& host, Cursor& cursor, const Stop& stop);
  void read_heartbeat(const std::filesystem::path& path);
  void read_published(std::string_view first, LineReader& lines);
  Account* account_for(const SchemeId& id, const std::string& path);
  void check_memory() const;

  Resources resources_;
  Filter wanted_;
  Engines engines_;
  Accounts accounts_;
  std::unordered_map<std::size_t, Cursor> cursors_;  ///< by a hash of the path
  std::map<std::string, Heartbeat> heartbeats_;      ///< by `file`; from release 1.0, by path
  Accounts only_audited_;  ///< those of which no checkpoint file has been read yet
  std::uint32_t readings_ = 0;
  std::size_t sources_ = 0;
};

/// The ledger of paths that must hold at least one checkpoint file.
Ledger read_existing(const std::vector<std::filesystem::path>& paths, const Resources& resources);

}  // namespace nqueens::checkpoint
