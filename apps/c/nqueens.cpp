#include <nqueens/nqueens.h>

#include <nqueens/nqueens.hpp>

#include <array>
#include <cstdio>
#include <new>
#include <stdexcept>

struct nqueens_stop {
  std::stop_source source;
};

namespace {

thread_local std::array<char, 1024> message{};

int fail(int status, const char* text) {
  std::snprintf(message.data(), message.size(), "%s", text);
  return status;
}

template <class Call>
int guarded(const Call& call) {
  try {
    call();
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
  require(given->version == 0, "the options are for a later release");
  require(counting || (given->checkpoint == nullptr && given->shards == 0),
          "only a count has a checkpoint");
  options.threads = given->threads;
  options.memory = given->memory;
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
    require(digits != nullptr && size != 0, "there is no room for the digits");
    *digits = '\0';
    const nqueens::Options converted = options_of(options, /*counting=*/true);
    nqueens::Batch batch;
    if (options != nullptr) {
      batch = {options->checkpoint != nullptr ? options->checkpoint : "", options->shard,
               options->shards};
    }
    const nqueens::Report report = nqueens::tally(n, converted, batch);
    if (report.pieces_done < report.pieces) throw nqueens::Stopped();
    const std::string text = report.count ? to_string(*report.count) : "";
    if (text.size() >= size) throw std::invalid_argument("there is no room for the count, " + text);
    std::snprintf(digits, size, "%s", text.c_str());
  });
}

int nqueens_for_each_solution(int n, const nqueens_options* options,
                              int (*visit)(const int* columns, int n, void* context),
                              void* context) {
  return guarded([&] {
    require(visit != nullptr, "the visitor is null");
    const auto forward = [&](std::span<const int> columns) {
      return visit(columns.data(), n, context) != 0;
    };
    nqueens::for_each_solution(n, forward, options_of(options, /*counting=*/false));
  });
}

int nqueens_estimate(int n, const nqueens_options* options, double seconds,
                     nqueens_projection* projection) {
  return guarded([&] {
    require(projection != nullptr, "the projection is null");
    const nqueens::Estimate found =
        nqueens::estimate(n, seconds, options_of(options, /*counting=*/false));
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
                   found.bytes_per_thread};
    found.engine.copy(projection->engine, sizeof projection->engine - 1);
  });
}
