// What some checkpoints and records hold, read once and then asked in several ways. Every answer is
// a plain value.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/api/dossier.hpp"
#include "parallel/api/status.hpp"
#include "parallel/checkpoint/discard.hpp"
#include "parallel/evidence/asks.hpp"

namespace nqueens {

using checkpoint::Begun;
using checkpoint::Discarded;
using checkpoint::Shards;
using checkpoint::Unwanted;

/// A plan that lacks some of its pieces.
struct Unfinished {
  Problem problem;
  const Engine* engine;
  std::string plan_name;  ///< for people to read
  Report report;
  double share_done;       ///< of the work, as `status` gives it
  std::string checkpoint;  ///< the folder that holds most of its work; empty if only records do
  bool has_void_record;    ///< whether a discard has set aside values of one of its records
};

class Checkpoints {
 public:
  /// Reads the paths; with `only`, just for that problem. Throws std::invalid_argument if they hold
  /// no count, or if some part of them cannot be read.
  Checkpoints(std::vector<std::filesystem::path> paths, const Options& options,
              const std::optional<Problem>& only = std::nullopt);

  /// Returns a report of each problem, with its total if it has one; or its classes, if the options
  /// ask for unique solutions. Throws Disputed or WrongTotal.
  [[nodiscard]] std::vector<Report> judge() const;

  /// Whether every count by prefixes has all its prefixes.
  [[nodiscard]] bool has_all_prefixes() const;

  /// Returns the plans of a problem that have been begun, and lack pieces.
  [[nodiscard]] std::vector<Unfinished> unfinished(const Problem& problem) const;

  /// Returns the paths of the records in which a discard has set values aside.
  [[nodiscard]] std::vector<std::string> void_records() const;

  /// Returns the commands that began the counts.
  [[nodiscard]] std::vector<Begun> begun() const { return begun_in(reader_.evidence()); }

  /// These give the complete plans, and the value of each of their pieces in order.
  [[nodiscard]] std::vector<SchemeId> complete_plans() const;
  void for_each_piece(const std::function<void(const SchemeId&, PieceId, Count)>& visit) const;

  /// Returns what a referee needs to know of each count, even of one that `judge` would refuse.
  [[nodiscard]] std::vector<Dossier> dossiers() const;

  /// A run that has been silent for `stale_seconds` is stalled. Since either clock may be wrong, it
  /// first watches such a run for up to five seconds.
  [[nodiscard]] std::vector<Status> status(double stale_seconds);

 private:
  std::vector<std::filesystem::path> paths_;
  Resources resources_;
  bool unique_;
  checkpoint::Reader reader_;
};

/// Sets work aside in a checkpoint folder, and returns what each file has lost.
std::vector<Discarded> discard(const std::filesystem::path& folder, const Unwanted& unwanted,
                               const Options& options);

}  // namespace nqueens
