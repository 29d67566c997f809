// What checkpoint files, saved audits and published records state.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>

#include "core/engines/scheme.hpp"
#include "parallel/evidence/shards.hpp"
#include "parallel/run/question.hpp"

namespace nqueens::checkpoint {

/// How a file's values came about.
enum class Method {
  kUnstated,  ///< the file is from a release before 1.2
  kCount,
  kAudit,
  kRecord,  ///< they were copied from some count, and the record does not say from which
};

/// Where a file was found.
struct Location {
  std::string path{};

  /// What a user names to read it again: the checkpoint's folder, or for a record, its own path.
  std::string checkpoint{};

  /// Where a finding against it must be saved: the folder in which it really lies, and the
  /// checkpoint's.
  std::vector<std::string> folders{};
};

/// The machine and the build that computed a file's receipts.
struct Site {
  std::string host{};
  std::string program{};
  std::string simd{};
  int threads = 0;
  std::string commit{};
  std::string processor{}, compiler{};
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
  std::optional<int> unknown_format{};  ///< set for a newer format, whose other fields are not read
  std::optional<Ask> ask{};

  /// The failed self-tests of its GPU that the run knew of when it began, each by its `file`.
  std::vector<std::string> after_failures{};

  // Only an audit has these.
  std::string seed{};
  bool narrowed = false;                  ///< whether it was told which pieces or which host
  std::optional<std::size_t> receipts{};  ///< stated once it has ended, so that a cut file shows
};

/// A value that an audit found wrong. The audit keeps it, so that the dispute outlives the file.
struct Quotation {
  std::string file, host;
  Count value;
};

struct Receipt {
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

  std::string fingerprint{};  ///< of the file's plan; empty if the discard does not say
  bool of_audit = false;      ///< whether the file is an audit, whose values no record has

  /// How many discards its own file holds, so that a cut file shows. It is 0 if the file does not
  /// say.
  std::size_t lines = 0;

  /// If it records a failed self-test: the host, the model and the identity of the GPU.
  Site failed_gpu{};

  [[nodiscard]] bool is_failed_self_test() const { return !failed_gpu.gpu_id.empty(); }

  [[nodiscard]] bool applies_to(const Header& header) const {
    if (header.file == file) return true;
    // A record does not say whose values it has, so it may have the discarded ones.
    if (header.method == Method::kRecord)
      return !of_audit && (fingerprint.empty() || fingerprint == header.scheme.fingerprint);
    // A failed self-test applies to every file of its GPU, except those of runs that began after
    // it. Those runs name it in their headers, so the rule needs no clock.
    return is_failed_self_test() && header.site.gpu_id == failed_gpu.gpu_id &&
           std::ranges::count(header.after_failures, file) == 0;
  }

  [[nodiscard]] bool covers(PieceId piece) const { return first <= piece && piece <= last; }
};

}  // namespace nqueens::checkpoint
