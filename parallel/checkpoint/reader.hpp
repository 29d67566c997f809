// Turns checkpoint files, saved audits, discards and published records into evidence, and judges
// none of it. It remembers where each file ended, so reading the same paths again costs only what
// is new.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <unordered_map>
#include <vector>

#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/evidence.hpp"
#include "parallel/run/resources.hpp"
#include "parallel/text/line_reader.hpp"

namespace nqueens::checkpoint {

/// The latest heartbeat of a run.
struct Pulse {
  Heartbeat beat{};
  double modified = 0;       ///< its file's time, which is by the file system's clock
  bool has_changed = false;  ///< since the first reading
};

class Reader {
 public:
  using Filter = std::function<bool(const Problem&)>;

  /// Warns and stops through the resources. With `wanted`, other problems' records are passed over.
  explicit Reader(Resources resources, Filter wanted = nullptr, Engines engines = all_engines())
      : resources_(std::move(resources)), wanted_(std::move(wanted)), engines_(engines) {}

  /// Reads files, and the checkpoint files directly in folders. A file may also be a published
  /// record. Damage gets a warning, once. Throws std::invalid_argument for an unknown format or
  /// plan, and for a record or a discard that cannot be read.
  void read(const std::vector<std::filesystem::path>& paths);
  void read(std::istream& stream, const std::filesystem::path& path);

  /// Reads only the saved audits and the discards in a folder, which need not exist.
  void read_audits(const std::filesystem::path& folder);

  /// Reads one file even if a stop has been requested. Returns false if the file has gone.
  bool read_file(const std::filesystem::path& path, const Stop& stop = {});

  /// Forgets all that it has read.
  void reset();

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  [[nodiscard]] Evidence& evidence() { return evidence_; }

  /// The latest that has been read from a source, or null.
  [[nodiscard]] const Pulse* pulse_of(const Source& source) const;

  /// Whether the latest `read` found no copy of some file that has records in the account.
  [[nodiscard]] bool has_lost_a_file(const Account& account) const;

  [[nodiscard]] std::size_t files() const { return cursors_.size(); }

  /// If set, it is told of each record that is read of a piece that counts.
  std::function<void(const Account&, PieceId)> on_piece;

 private:
  /// How far a file has been read.
  struct Cursor {
    std::uintmax_t size = 0;
    LineReader::Place place{};
    Account* account = nullptr;  ///< null if its records are not wanted
    Source* source = nullptr;
    Checksum checksum = 0;
    std::uint32_t reading = 0;  ///< the last that found the file
  };

  void read_on(std::istream& stream, const std::filesystem::path& path, Cursor& cursor,
               const Stop& stop);
  void read_records(LineReader& lines, const std::string& host, Cursor& cursor, const Stop& stop);
  void read_discards(LineReader& lines, Cursor& cursor);
  void read_heartbeat(const std::filesystem::path& path);
  void read_published(std::string_view first, LineReader& lines, const Stop& stop);
  Account* account_for(const SchemeId& id, const std::string& path);
  void check_memory() const;

  Resources resources_;
  Filter wanted_;
  Engines engines_;
  Evidence evidence_;
  std::unordered_map<std::size_t, Cursor> cursors_;  ///< by a hash of the path
  std::map<std::string, Pulse> heartbeats_;          ///< by `file`; from release 1.0, by path
  std::uint32_t readings_ = 0;
  std::size_t sources_ = 0;
};

/// Reads paths that must hold at least one checkpoint file or record.
Reader read_existing(const std::vector<std::filesystem::path>& paths, const Resources& resources);

}  // namespace nqueens::checkpoint
