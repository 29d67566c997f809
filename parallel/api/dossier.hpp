// The facts about one count that a report gives to a referee. They claim only what the files show.
#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "parallel/evidence/evidence.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

using checkpoint::Site;

/// Work of one file that no longer counts.
struct SetAside {
  enum class Cause {
    kDiscard,
    kVoidRecord,   ///< the file is a record, and may have been made before a discard
    kFailedAudit,  ///< the file is absent, and other work has replaced what an audit found wrong
  };

  std::string file, host;
  std::size_t pieces;
  Cause cause;
};

std::vector<SetAside> set_aside_in(const checkpoint::Account& account);
std::vector<Site> failed_gpus_in(const checkpoint::Evidence& evidence);

struct Dossier {
  struct PlanFacts {
    SchemeId id;
    const Engine* engine;
    std::size_t done;
    checkpoint::Account::Confirmed confirmed;
    double cpu_seconds;
    std::optional<Count> claim;  ///< what its pieces add up to if it is complete, right or wrong
    bool files_state_fingerprint;
    PieceId typical_piece;  ///< one near the middle whose value is not 0, if there is any
  };

  /// Each GPU counts as a host of its own.
  struct Host {
    std::string name, gpu_id;
    std::size_t pieces, audited;
    double cpu_seconds;
  };

  struct SavedAudit {
    std::string file;
    Problem problem;
    const Engine* engine;
    std::string seed;
    bool is_random;  ///< whether its pieces were drawn from the whole count
    std::vector<int> pieces, wrong;
    double share_of_work;
    bool has_all_pieces;
  };

  struct Prefix {
    std::vector<int> columns;
    std::optional<Count> count;
  };

  /// A count by prefixes lists only the first hundred of those that are not begun.
  struct Prefixes {
    int rows;
    std::vector<Prefix> list;
    std::size_t all, finished;
  };

  /// How the total has been computed a second time.
  enum class Standing { kOnce, kByRelatedPlan, kPieceByPiece, kByIndependentPlan };

  Problem problem;
  std::optional<Count> total{};
  std::string objection{};  ///< why the judge refuses the total, if it does
  int modulus = 1;          ///< of the congruence that the total has met
  Standing standing = Standing::kOnce;

  std::vector<PlanFacts> plans{};  ///< the furthest comes first
  std::optional<Prefixes> prefixes{};

  std::vector<Site> sites{};  ///< of every file that has work
  std::optional<std::pair<std::time_t, std::time_t>> dates{};
  double gpu_seconds = 0;
  std::vector<Host> hosts{};
  std::vector<SavedAudit> audits{};
  std::vector<SetAside> set_aside{};
  std::vector<Site> failed_gpus{};
};

/// Returns one dossier for each count by prefixes, and one for each other problem.
std::vector<Dossier> dossiers_of(const checkpoint::Evidence& evidence, const Resources& resources);

}  // namespace nqueens
