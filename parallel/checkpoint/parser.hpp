// Turns the lines of one file into evidence: a checkpoint file, a saved audit, discards or a
// published record. It judges none of it.
#pragma once

#include <filesystem>
#include <functional>

#include "core/text/line_reader.hpp"
#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/evidence.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::checkpoint {

/// An audit or a discard that is there and cannot be read. Damaged work is only done again, but to
/// pass over one of these could bring a wrong value back.
class LostFinding : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// How far a file has been read.
struct Cursor {
  LineReader::Place place{};
  Account* account = nullptr;  ///< null if its receipts are not wanted
  Source* source = nullptr;
  Checksum checksum = 0;
};

/// Says whether a problem's receipts are wanted.
using Filter = std::function<bool(const Problem&)>;

struct Parser {
  /// Damage to work gets a warning. Throws LostFinding; and std::invalid_argument for an unknown
  /// format or plan, or a record that cannot be read.
  void read(std::istream& stream, const std::filesystem::path& path, Reach reach, Cursor& cursor,
            const Stop& stop);

  Resources resources;
  Filter wanted;
  Engines engines;
  Evidence evidence{};

  /// The problem of every count that it has met, wanted or not; and what was asked.
  std::set<Problem> problems{};
  std::set<Ask> asks{};

  /// If set, it is told of each receipt that is read of a piece that counts.
  std::function<void(const Account&, PieceId)> on_piece{};

 private:
  void read_first(LineReader& lines, Reach reach, Cursor& cursor, const Stop& stop);
  void read_receipts(LineReader& lines, const Header& header, Cursor& cursor, const Stop& stop);
  void read_discards(std::string_view first, LineReader& lines);
  void read_published(std::string_view first, LineReader& lines, const Stop& stop);
  Account* account_for(const SchemeId& id, const std::string& path);
};

}  // namespace nqueens::checkpoint
