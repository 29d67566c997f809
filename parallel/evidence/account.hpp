// All that is recorded for one problem by one plan.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "parallel/checkpoint/format.hpp"

namespace nqueens::checkpoint {

/// One run's file. All its copies and parts have the same `file` in their headers, and count once.
struct Source {
  std::string path;  ///< of the copy that last had something new
  Header header;
  bool closed = false;  ///< whether a copy shows that the run has ended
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
};

/// Its memory follows its records, and not the size of its plan.
struct Account {
  /// Returns the index of the header's source.
  std::uint32_t add_source(const Header& header, const std::string& path);

  /// Returns whether the piece is new. Throws CheckFailed if it is recorded with another value.
  bool enter(const Record& record, std::uint32_t source, const std::string& path,
             const std::string& host, std::size_t line);

  [[nodiscard]] std::size_t done() const { return entries.size(); }
  [[nodiscard]] bool complete() const { return done() == id.pieces; }

  /// How many pieces two runs have recorded alike.
  [[nodiscard]] std::size_t repeated() const;

  /// Whether a saved audit agrees with the piece's record.
  [[nodiscard]] bool is_audited(PieceId piece) const;
  [[nodiscard]] std::size_t audited() const;

  /// Calls `visit(piece, source)` for each run that has recorded each piece.
  template <class Visit>
  void for_each_recording(const Visit& visit) const {
    for (const auto& [piece, entry] : entries) visit(piece, entry.source);
    for (const auto& [piece, source] : repeats) visit(piece, source);
  }

  /// Builds the plan again, which can take a moment.
  [[nodiscard]] Scheme scheme() const { return {id.problem, *engine}; }

  SchemeId id;  ///< as this build has it
  const Engine* engine = nullptr;
  std::vector<Source> sources{};
  std::map<std::string, std::uint32_t> source_of_file{};
  std::map<PieceId, Entry> entries{};
  std::set<std::pair<PieceId, std::uint32_t>> repeats{};  ///< each later source of a piece
  std::map<PieceId, Count> audits{};                      ///< what saved audits have recomputed
};

}  // namespace nqueens::checkpoint
