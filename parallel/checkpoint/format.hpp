// The lines of a checkpoint file, as docs/checkpoint-format.md specifies them.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/dates.hpp"
#include "parallel/evidence/facts.hpp"

namespace nqueens::checkpoint {

inline constexpr int kFormat = 2;  ///< format 1 is the same, without `board`
inline constexpr std::string_view kExtension = ".jsonl";

/// Findings end as work does, so that a copy of `*.jsonl` takes them along. A saved audit has the
/// lines of a checkpoint file, with the values that it recomputed.
inline constexpr std::string_view kAuditExtension = ".audit.jsonl";
inline constexpr std::string_view kDiscardExtension = ".discard.jsonl";

inline constexpr std::string_view kHeartbeatExtension = ".running";

/// A file that may still grow has this before its extension.
inline constexpr std::string_view kGrowing = ".part";

/// Pieces that a run has begun, or means to begin soon.
struct Claim {
  PieceId first, last;
  double time;  ///< when it was made, as in the heartbeat; 0 if the pieces are begun
};

/// What a live run keeps beside its file. No result depends on it.
struct Heartbeat {
  std::string file{};  ///< as in its header
  double time = 0;     ///< in Unix seconds, by the fastest clock that the run has heard of
  int process = 0;
  std::vector<Claim> claims{};
  double elapsed = 0;  ///< since the run began
  double rate = 0;     ///< the pieces that it begins in a second; 0 if unknown
};

using Checksum = std::uint32_t;

/// Adds a checksum and a newline to a JSON object. A header's checksum starts from 0, and a
/// receipt's from its header's, which ties it to its own plan and size.
std::string seal(std::string object, Checksum start);

/// Computes the checksum of a line, which must have no newline. Returns nothing if the line states
/// another.
std::optional<Checksum> verified_checksum(std::string_view line, Checksum start);

std::string to_json(const Header& header);
std::string to_json(const Receipt& receipt);
std::string to_json(const Heartbeat& beat);
std::string to_json(const Discard& discard);

/// These return nothing if a field is missing or out of range.
std::optional<Header> parse_header(std::string_view line);
std::optional<Receipt> parse_receipt(std::string_view line);
std::optional<Discard> parse_discard(std::string_view line);
std::optional<Heartbeat> parse_heartbeat(std::string_view line);

}  // namespace nqueens::checkpoint
