// The nqueens library.
//
// Sizes run from 0 to 32, and rows and columns from 1. Every function may be called from several
// threads at once; none prints or keeps a setting. Callbacks may come on any thread, but a callback
// never runs beside itself, and what it throws ends the call and reaches the caller. The functions
// throw
//
//     std::invalid_argument   for bad arguments, or a checkpoint that this release cannot use
//     std::system_error       when a file cannot be read or written
//     std::runtime_error      when a GPU fails or hangs
//     CheckFailed             when results that must agree do not
//     Stopped                 after a stop request, unless they say otherwise
#pragma once

#include <nqueens/count.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

namespace nqueens {

inline constexpr int kMaxSize = 32;

struct Progress {
  double fraction = 0;  ///< of the work, including what a checkpoint already held
  std::optional<double> seconds_left{};
};

struct Options {
  int threads = 0;              ///< 0: as many as the affinity mask and the cgroup allow
  std::string engine = "auto";  ///< or "dfs", "join", "colour", "fewest", "reference"; "colour@1"
  std::string simd{};           ///< one of `machine().simd`; empty: the best
  std::size_t memory = 0;       ///< a cap in bytes; 0: half of `machine().memory`
  std::vector<int> prefix{};    ///< only solutions whose first rows have these columns
  bool unique = false;          ///< only the least solution of each class under the symmetries
  std::stop_token stop{};
  std::function<void(const Progress&)> progress{};    ///< about ten times a second
  std::function<void(const std::string&)> warning{};  ///< for trouble that does not end the call

  /// Only solutions with a queen on each of `queens`, and with none on `blocks`. A square is a row
  /// and a column.
  std::vector<std::pair<int, int>> queens{};
  std::vector<std::pair<int, int>> blocks{};
  std::string symmetry{};  ///< for `count` and `tally`: "half-turn" or "quarter-turn"

  /// Count with `colour` on every visible GPU, and never on the CPU instead. `threads` then feed
  /// them. A child that is forked afterwards cannot use a GPU.
  bool gpu = false;
  std::size_t gpu_memory = 0;  ///< a cap in bytes for each GPU; 0: most of what is free

  /// Some warnings are about a fault that will later be thrown, such as a disputed piece. If this
  /// is set, it gets those as exceptions, and `warning` does not get them.
  std::function<void(const std::exception&)> concern{};
};

struct Position {
  int n = 0;
  std::vector<std::pair<int, int>> queens{};
  std::vector<std::pair<int, int>> blocks{};
};

/// Reads a grid, a line of columns or a CSPLib file of up to 1 MiB, as `--board` does. Messages
/// call it `name`.
Position read_position(std::istream& stream, const std::string& name = "the board");

/// The number of solutions.
Count count(int n, const Options& options = {});

/// Visits the solutions in lexicographic order for as long as `visit` returns true.
void for_each_solution(int n, const std::function<bool(std::span<const int> columns)>& visit,
                       const Options& options = {});

/// Visits every non-attacking placement of the first `rows` rows in order, with its count.
void count_by_prefix(int n, int rows,
                     const std::function<void(std::span<const int> columns, Count count)>& visit,
                     const Options& options = {});

struct Batch {
  std::filesystem::path checkpoint{};  ///< a folder to resume from and record in; empty: none
  int shard = 0;                       ///< do share `shard`, from 1, of `shards`; 0 of 0: all
  int shards = 0;
  std::vector<std::pair<int, int>> more_shards{};  ///< and these, each from a first to a last
};

/// A count and how it was made. Where runs differ in a detail, it is empty or zero.
struct Report {
  int n = 0;
  std::optional<Count> count{};  ///< absent if work is missing, and for a shard
  std::string engine{};
  std::string simd{};
  std::string version{};
  int threads = 0;
  double seconds = 0;
  double cpu_seconds = 0;

  std::size_t pieces = 0;        ///< with a checkpoint: in the plan, or in the shard
  std::size_t pieces_done = 0;   ///< of those
  std::size_t pieces_saved = 0;  ///< by this call
  int shards = 0;                ///< from `merge`: how the latest sharded run divided the work
  std::vector<int> short_shards{};

  /// What was counted, unless it is the empty board: its rows, with `.` where a queen may stand and
  /// `*` elsewhere, and `/` between them.
  std::string board{};

  int plan_version = 0;  ///< 0 if no plan was used
  std::string commit{};  ///< as in Machine

  std::string gpu{};  ///< the model, if GPUs of one model did all the work
  std::optional<double> gpu_seconds{};
};

/// Does what `count` does, and returns the details too. Calls that see one another's checkpoint
/// files divide the work. With a checkpoint, a stop request during the search makes it save what is
/// finished and return a report with no count.
Report tally(int n, const Options& options = {}, const Batch& batch = {});

/// Returns what checkpoint folders, files and published records add up to, as a report for each
/// size and board. A folder is read with all that is below it, and a file with its whole folder.
std::vector<Report> merge(const std::vector<std::filesystem::path>& paths,
                          const Options& options = {});

/// A value and its 95% confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct Estimate {
  std::string engine{};
  int threads = 0;
  std::size_t samples = 0;
  Interval core_seconds{};
  Interval count{};
  double wall_seconds = 0;
  double longest_piece_seconds = 0;
  std::size_t bytes_per_thread = 0;
  Interval wall_seconds_interval{};
  int plan_version = 0;

  /// With GPUs, `core_seconds` is the time of the threads that feed them.
  std::string gpu{};  ///< the model, if they are of one
  std::optional<double> gpu_seconds{};
};

/// Projects a count from `seconds` of random samples, or from two if those take longer. The threads
/// in `options` may be more than this machine has.
Estimate estimate(int n, double seconds, const Options& options = {});

struct AuditRequest {
  std::size_t sample = 16;
  std::uint64_t seed = 0;
  /// Called before any work, with a rough forecast of it.
  std::function<void(std::size_t pieces, double core_seconds)> announce{};
  std::optional<std::size_t> piece{};       ///< only this piece, of each count that has recorded it
  std::optional<std::size_t> last_piece{};  ///< with `piece`: any from that one to this
  std::string host{};                       ///< only the pieces that this host recorded

  /// A folder to keep the results in. The pieces that saved audits agree with are not chosen again,
  /// unless `piece` names them. A discrepancy is always saved, beside the file that it contradicts.
  std::filesystem::path save{};

  std::optional<int> size{};  ///< only the count of this size, on the board that the options give
};

struct Discrepancy {
  std::filesystem::path file{};
  std::size_t line = 0;
  std::string host{};
  int n = 0;
  std::size_t piece = 0;
  Count recorded{};
  Count recomputed{};
  std::string board{};                 ///< as in Report
  std::string file_id{};               ///< what `nqueens discard --file` takes; empty for a record
  std::filesystem::path checkpoint{};  ///< the folder to discard it in
};

struct AuditedPiece {
  int n = 0;
  std::size_t piece = 0;
  std::string host{};
  bool agrees = false;
  std::string board{};  ///< as in Report
  std::string file{};   ///< as in the header of the file that recorded it; empty for a record
};

struct Audit {
  std::size_t recorded = 0;  ///< distinct pieces
  std::size_t checked = 0;
  std::vector<Discrepancy> discrepancies{};
  std::vector<AuditedPiece> pieces{};  ///< all that it checked
  std::size_t audited_before = 0;  ///< of the pieces asked for: those that saved audits agree with

  /// Why the results could not be saved. With no discrepancy, that is thrown instead.
  std::string save_error{};
};

/// Recomputes a sample of recorded pieces, spread over the files and drawn by their cost, by an
/// independent method. A stop request during that makes it return what it has checked. Disputed
/// pieces come first. If a dispute remains and no discrepancy shows for it, it is a warning beside
/// other discrepancies, and otherwise CheckFailed.
Audit audit(const std::vector<std::filesystem::path>& paths, const AuditRequest& request = {},
            const Options& options = {});

struct Machine {
  std::string cpu{};
  std::string compiler{};
  int threads = 0;
  std::string threads_reason{};
  std::size_t memory = 0;
  std::string memory_reason{};
  std::vector<std::string> simd{};  ///< usable instruction sets, best first

  /// What the library was built from, ending in "-dirty" if the tree had changes; empty if unknown.
  std::string commit{};
};

Machine machine();

struct Gpu {
  std::string name{};
  std::size_t memory = 0;
  bool usable = false;
  std::string id{};  ///< its UUID, as nvidia-smi writes it
};

/// The visible GPUs, if any. It starts their driver, as a count with `gpu` does.
std::vector<Gpu> gpus();

/// The term of OEIS A000170, or of A002562 if `unique`, where one is published. Never computed.
/// Q(28) and Q(29) are as ColorSplit and pnqueens gave them in 2026, the latter computed only once.
std::optional<Count> published(int n, bool unique = false);

std::string version();

}  // namespace nqueens
