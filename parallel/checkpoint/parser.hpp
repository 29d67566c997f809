// Turns the lines of one file into evidence: a checkpoint file, a saved audit, discards or a
// published record. It judges none of it.
#pragma once

#include <filesystem>
#include <functional>

#include "core/text/line_reader.hpp"
#include "parallel/checkpoint/files.hpp"
#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/evidence.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::checkpoint {

/// How far a file has been read.
struct Cursor {
  LineReader::Place place{};
  Account* account = nullptr;  ///< null if its receipts are not wanted
  Source* source = nullptr;
  Checksum checksum = 0;
  Kind kind = Kind::kStranger;
};

/// Says whether a problem's receipts are wanted.
using Filter = std::function<bool(const Problem&)>;

/// Throws LostFile for a file that is there, and cannot be read.
[[noreturn]] void lose(const std::filesystem::path& path, Kind kind);

class Parser {
 public:
  /// With no filter, it wants the problems of the files and the folders that the user named.
  Parser(Resources resources, Filter wanted, Engines engines)
      : resources(std::move(resources)),
        wanted(std::move(wanted)),
        engines(engines),
        evidence(engines) {}

  /// Reads a file from the cursor on. Damaged work gets a warning, since it can be done again. A
  /// damaged finding throws LostFile. An unknown format or plan, or a bad record, throws
  /// std::invalid_argument.
  void read(std::istream& stream, const Found& found, Cursor& cursor, const Stop& stop);

  Resources resources;
  Filter wanted;
  Engines engines;
  Evidence evidence;

  /// The problems and the commands of all the work that it has met, wanted or not.
  std::set<Problem> problems;
  std::set<Ask> asks;

  /// If set, it is called for each receipt that is read, if its piece counts.
  std::function<void(const Account&, PieceId)> on_piece;

 private:
  /// One file, while it is being read.
  struct File {
    LineReader lines;
    const Found& found;
    Cursor& cursor;
    const Stop& stop;
  };

  void read_from_start(File& file);
  void read_header(File& file, const Header& header);
  void read_receipts(File& file, const Header& header);
  void read_discards(File& file, std::string_view first);
  bool read_published(File& file, std::string_view first);
  Account* account_for(const SchemeId& id, Role role, const std::string& path);

  std::set<Problem> chosen_;
};

}  // namespace nqueens::checkpoint
