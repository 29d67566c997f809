#include <nqueens/nqueens.h>

#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <new>
#include <stdexcept>

#include "core/basics/clock.hpp"
#include "parallel/api/checkpoints.hpp"

struct nqueens_stop {
  std::stop_source source;
};

namespace {

thread_local std::array<char, 1024> message{};

int fail(int status, const char* text) {
  std::snprintf(message.data(), message.size(), "%s", text);
  return status;
}

template <class Action>
int guarded(const Action& action) {
  try {
    action();
    return fail(NQUEENS_OK, "");
  } catch (const std::invalid_argument& error) {
    return fail(NQUEENS_BAD_ARGUMENT, error.what());
  } catch (const nqueens::CheckFailed& error) {
    return fail(NQUEENS_CHECK_FAILED, error.what());
  } catch (const nqueens::Stopped& error) {
    return fail(NQUEENS_STOPPED, error.what());
  } catch (const std::exception& error) {
    return fail(NQUEENS_FAILED, error.what());
  } catch (...) {
    return fail(NQUEENS_FAILED, "a callback threw");
  }
}

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

template <class T>
std::span<const T> array_of(const T* first, std::size_t length) {
  require(first != nullptr || length == 0, "an array with a length is null");
  return {first, length};
}

nqueens::Options options_of(const nqueens_options* given, bool counting) {
  nqueens::Options options;
  if (given == nullptr) return options;
  require(counting || (given->checkpoint == nullptr && given->shards == 0),
          "only a count has a checkpoint");
  options.threads = given->threads;
  options.memory = given->memory;
  options.gpu = given->gpu != 0;
  options.gpu_memory = given->gpu_memory;
  options.unique = given->unique != 0;
  if (given->engine != nullptr) options.engine = given->engine;
  if (given->simd != nullptr) options.simd = given->simd;
  if (given->symmetry != nullptr) options.symmetry = given->symmetry;
  if (given->stop != nullptr) options.stop = given->stop->source.get_token();
  for (const int column : array_of(given->prefix, given->prefix_length))
    options.prefix.push_back(column);
  for (const auto [row, column] : array_of(given->queens, given->queens_length))
    options.queens.emplace_back(row, column);
  for (const auto [row, column] : array_of(given->blocks, given->blocks_length))
    options.blocks.emplace_back(row, column);
  if (given->progress != nullptr) {
    options.progress = [given](const nqueens::Progress& now) {
      given->progress(now.fraction, now.seconds_left.value_or(-1), given->context);
    };
  }
  if (given->warning != nullptr) {
    options.warning = [given](const std::string& text) {
      given->warning(text.c_str(), given->context);
    };
  }
  return options;
}

/// The options of one call, with its board read and its time limit running.
class Call {
 public:
  Call(int size, const nqueens_options* given, bool counting = false)
      : n(size),
        options(options_of(given, counting)),
        on_request_(options.stop, [this] { source_.request_stop(); }) {
    options.stop = source_.get_token();
    if (given == nullptr) return;
    if (given->board != nullptr) read_board(given->board);
    require(given->time_limit >= 0, "the time limit is negative");
    if (given->time_limit == 0) return;
    timer_ = nqueens::every(std::chrono::milliseconds(10),
                            [this, limit = given->time_limit, clock = nqueens::Stopwatch()] {
                              if (clock.seconds() >= limit) source_.request_stop();
                            });
  }

  int n;
  nqueens::Options options;

 private:
  void read_board(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::invalid_argument("cannot open " + path);
    const nqueens::Position position = nqueens::read_position(file, path);
    require(n == -1 || n == position.n, "the board has another size than n");
    n = position.n;
    options.queens.insert(options.queens.end(), position.queens.begin(), position.queens.end());
    options.blocks.insert(options.blocks.end(), position.blocks.begin(), position.blocks.end());
  }

  std::stop_source source_;
  std::stop_callback<std::function<void()>> on_request_;
  std::jthread timer_;
};

void write_digits(const std::optional<nqueens::Count>& count, char* digits, size_t size) {
  require(digits != nullptr && size != 0, "there is no room for the digits");
  *digits = '\0';
  const std::string text = count ? to_string(*count) : "";
  if (text.size() >= size) throw std::invalid_argument("there is no room for the count, " + text);
  std::snprintf(digits, size, "%s", text.c_str());
}

std::vector<std::filesystem::path> paths_of(const char* const* paths) {
  require(paths != nullptr && *paths != nullptr, "there is no path");
  std::vector<std::filesystem::path> all;
  while (*paths != nullptr) all.emplace_back(*paths++);
  return all;
}

nqueens_summary summary_of(const nqueens::Report& report) {
  nqueens_summary summary{};
  summary.n = report.n;
  summary.squares = report.board.c_str();
  summary.engine = report.engine.c_str();
  summary.plan_version = report.plan_version;
  summary.pieces = report.pieces;
  summary.pieces_done = report.pieces_done;
  summary.digits = "";
  summary.cpu_seconds = report.cpu_seconds;
  return summary;
}

std::string first_finding_of(const nqueens::Audit& audit) {
  const nqueens::Discrepancy& one = audit.discrepancies.front();
  std::string text = one.file.string() + ":" + std::to_string(one.line) + ": piece " +
                     std::to_string(one.piece) + " is recorded as " + to_string(one.recorded) +
                     ", but recomputes as " + to_string(one.recomputed);
  if (!one.file_id.empty()) {
    text += "; to set it aside, run: nqueens discard " +
            nqueens::shell_word(one.checkpoint.string()) + " --file " +
            nqueens::shell_word(one.file_id);
  }
  if (!audit.save_error.empty()) text += "; THE FINDING WAS NOT SAVED: " + audit.save_error;
  return text;
}

}  // namespace

const char* nqueens_message() { return message.data(); }
const char* nqueens_version() { return NQUEENS_VERSION; }

nqueens_stop* nqueens_stop_new() {
  nqueens_stop* stop = nullptr;
  guarded([&] { stop = new nqueens_stop; });
  return stop;
}
void nqueens_stop_request(nqueens_stop* stop) {
  if (stop != nullptr) stop->source.request_stop();
}
void nqueens_stop_free(nqueens_stop* stop) { delete stop; }

int nqueens_count(int n, const nqueens_options* options, char* digits, size_t size) {
  return guarded([&] {
    write_digits(std::nullopt, digits, size);
    const Call call(n, options, /*counting=*/true);
    nqueens::Batch batch;
    if (options != nullptr) {
      batch = {options->checkpoint != nullptr ? options->checkpoint : "", options->shard,
               options->shards};
    }
    const nqueens::Report report = nqueens::tally(call.n, call.options, batch);
    if (report.pieces_done < report.pieces) throw nqueens::Stopped();
    write_digits(report.count, digits, size);
  });
}

int nqueens_for_each_solution(int n, const nqueens_options* options,
                              int (*visit)(const int* columns, int n, void* context),
                              void* context) {
  return guarded([&] {
    require(visit != nullptr, "the visitor is null");
    const Call call(n, options);
    const auto forward = [&](std::span<const int> columns) {
      return visit(columns.data(), call.n, context) != 0;
    };
    nqueens::for_each_solution(call.n, forward, call.options);
  });
}

int nqueens_count_by_prefix(int n, const nqueens_options* options, int rows,
                            int (*visit)(const int* columns, int rows, const char* digits,
                                         void* context),
                            void* context) {
  struct Enough {};
  return guarded([&] {
    require(visit != nullptr, "the visitor is null");
    const Call call(n, options);
    const auto forward = [&](std::span<const int> columns, nqueens::Count count) {
      if (visit(columns.data(), rows, to_string(count).c_str(), context) == 0) throw Enough{};
    };
    try {
      nqueens::count_by_prefix(call.n, rows, forward, call.options);
    } catch (const Enough&) {
      return;
    }
  });
}

int nqueens_published(int n, int unique, char* digits, size_t size) {
  return guarded([&] { write_digits(nqueens::published(n, unique != 0), digits, size); });
}

int nqueens_merge(const char* const* paths, const nqueens_options* options,
                  void (*visit)(const nqueens_summary* summary, void* context), void* context) {
  return guarded([&] {
    require(visit != nullptr, "the visitor is null");
    for (const nqueens::Report& report :
         nqueens::merge(paths_of(paths), Call(-1, options).options)) {
      const std::string digits = report.count ? to_string(*report.count) : "";
      nqueens_summary summary = summary_of(report);
      summary.digits = digits.c_str();
      visit(&summary, context);
    }
  });
}

int nqueens_status(const char* const* paths, const nqueens_options* options, double stale_seconds,
                   void (*visit)(const nqueens_summary* summary, void* context), void* context) {
  return guarded([&] {
    require(visit != nullptr, "the visitor is null");
    const Call call(-1, options);
    nqueens::Checkpoints checkpoints(paths_of(paths), call.options);
    const double stale = stale_seconds > 0 ? stale_seconds : nqueens::kUsualStaleSeconds;
    for (const nqueens::Status& status : checkpoints.status(stale)) {
      nqueens_summary summary = summary_of(status.report);
      summary.fraction = status.progress.fraction;
      summary.seconds_left = status.progress.seconds_left.value_or(-1);
      summary.running = std::ranges::count(status.runs, "running", &nqueens::RunStatus::state);
      summary.pieces_repeated = status.confirmed.repeated;
      summary.pieces_audited = status.confirmed.audited;
      summary.pieces_disputed = status.disputes.size();
      summary.idle_shards = status.idle_shards.data();
      summary.idle_shards_length = status.idle_shards.size();
      visit(&summary, context);
    }
    std::ignore = checkpoints.judge();
  });
}

int nqueens_audit(const char* const* paths, const nqueens_options* options,
                  const nqueens_audit_request* request,
                  void (*visit)(int n, size_t piece, const char* host, int agrees, void* context),
                  void* context) {
  return guarded([&] {
    const nqueens_audit_request given = request != nullptr ? *request : nqueens_audit_request{};
    nqueens::AuditRequest asked{.seed = given.seed,
                                .host = given.host != nullptr ? given.host : "",
                                .save = given.save != nullptr ? given.save : ""};
    if (given.piece_count != 0) {
      asked.piece = given.first_piece;
      asked.last_piece = given.first_piece + given.piece_count - 1;
      asked.sample = SIZE_MAX;
    }
    if (given.sample != 0) asked.sample = given.sample;
    const nqueens::Audit found = nqueens::audit(paths_of(paths), asked, Call(-1, options).options);
    for (const nqueens::AuditedPiece& one : found.pieces) {
      if (visit != nullptr) visit(one.n, one.piece, one.host.c_str(), one.agrees ? 1 : 0, context);
    }
    if (!found.discrepancies.empty()) throw nqueens::CheckFailed(first_finding_of(found));
    if (found.checked == 0 && found.audited_before == 0) throw nqueens::Stopped();
  });
}

int nqueens_estimate(int n, const nqueens_options* options, double seconds,
                     nqueens_projection* projection) {
  return guarded([&] {
    require(projection != nullptr, "the projection is null");
    const Call call(n, options);
    const nqueens::Estimate found = nqueens::estimate(call.n, seconds, call.options);
    const auto interval = [](nqueens::Interval from) {
      return nqueens_interval{from.value, from.low, from.high};
    };
    *projection = {{},
                   found.threads,
                   found.samples,
                   interval(found.core_seconds),
                   interval(found.count),
                   found.wall_seconds,
                   found.longest_piece_seconds,
                   found.bytes_per_thread,
                   found.gpu_seconds.value_or(0)};
    found.engine.copy(projection->engine, sizeof projection->engine - 1);
  });
}
