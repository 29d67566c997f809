// What checkpoint files, saved audits and published records state.
#pragma once

#include <limits>
#include <optional>
#include <string>

#include "core/engines/scheme.hpp"
#include "parallel/evidence/shards.hpp"

namespace nqueens::checkpoint {

/// How a file's values came about.
enum class Method {
  kUnstated,  ///< the file is from a release before 1.2
  kCount,
  kAudit,
  kRecord,  ///< they were copied from some count, and the record does not say from which
};

/// Who computed a file's records. Information only.
struct Site {
  std::string host{};
  std::string program{};
  std::string simd{};
  int threads = 0;
  std::string commit{};
  std::string gpu{}, gpu_id{};  ///< its model and its UUID; empty for a CPU
};

struct Header {
  SchemeId scheme{};
  std::string run{};      ///< shared by the files of one MPI run
  std::string file{};     ///< tells a copy of a file from another file
  std::string started{};  ///< UTC, ISO 8601
  Shards shards{};
  Site site{};
  Method method = Method::kCount;
  std::optional<int> unknown_format{};  ///< if so, nothing else has been read
};

/// A value that an audit found wrong. The audit keeps it, so that the dispute outlives the file.
struct Quotation {
  std::string file, host;
  Count value;
};

struct Record {
  PieceId piece = 0;
  Count value{};
  double cpu_seconds = 0;
  double elapsed = 0;  ///< since its run began
  std::optional<Quotation> against{};
  double gpu_seconds = 0;
};

/// Sets aside what one file has recorded for some pieces.
struct Discard {
  std::string file{};
  PieceId first = 0, last = std::numeric_limits<int>::max();

  [[nodiscard]] bool covers(PieceId piece) const { return first <= piece && piece <= last; }
};

}  // namespace nqueens::checkpoint
