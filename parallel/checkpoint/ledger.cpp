#include "parallel/checkpoint/ledger.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "parallel/checkpoint/folder.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostWarningsPerFile = 10;

/// A million records take about 100 MiB.
constexpr std::size_t kMostMebibytes = 256, kMostDamagedLines = 1'000'000;

/// Keeps a detail while all the files agree on it.
template <class T>
void keep_if_same(T& detail, const T& value) {
  if (detail != value) detail = T();
}

std::string place(const LineReader& lines) {
  return lines.name() + ":" + std::to_string(lines.number()) + ": ";
}

std::string describe(const Source& source, std::size_t line, Count value) {
  return to_string(value) + " in " + source.path + ":" + std::to_string(line) + " (host " +
         source.header.site.host + ")";
}

/// Enters a record of the account's newest source.
void enter(Account& account, const Record& record, std::size_t line) {
  Source& source = account.sources.back();
  ++source.records;
  source.cpu_seconds += record.cpu_seconds;
  source.elapsed = std::max(source.elapsed, record.elapsed);
  Entry& entry = account.entries[record.piece];
  if (!entry.done()) {
    entry = {
        record.value, static_cast<float>(record.cpu_seconds), static_cast<float>(record.elapsed),
        static_cast<std::uint32_t>(account.sources.size() - 1), static_cast<std::uint32_t>(line)};
    ++account.done;
  } else if (entry.value != record.value) {
    throw CheckFailed("piece " + std::to_string(record.piece) +
                      " of N=" + std::to_string(account.problem.size()) + " is " +
                      describe(account.sources[entry.source], entry.line, entry.value) + " but " +
                      describe(source, line, record.value) +
                      "; remove the wrong file, or both, and count again");
  }
}

[[noreturn]] void refuse(const fs::path& path, const std::string& what) {
  throw std::invalid_argument(path.string() + " uses " + what + ", which nqueens " + version() +
                              " does not know; use the release that wrote it, or a newer one");
}

}  // namespace

void Runs::add(const Source& source) {
  const Header& header = source.header;
  if (header.shards != 0 &&
      std::tie(header.started, header.shards) > std::tie(last_sharded, shards)) {
    last_sharded = header.started;
    shards = header.shards;
  }
  if (source.records >= most_records) {
    most_records = source.records;
    folder = fs::path(source.path).parent_path();
    if (folder.empty()) folder = ".";
  }
  if (source.records == 0) return;
  if (!site) site = header.site;
  keep_if_same(site->simd, header.site.simd);
  keep_if_same(site->program, header.site.program);
  keep_if_same(site->threads, header.site.threads);
  keep_if_same(site->commit, header.site.commit);
  double& seconds = seconds_by_run[std::hash<std::string>()(header.run)];
  double& cpu_seconds = cpu_seconds_by_file[std::hash<std::string>()(header.file)];
  seconds = std::max(seconds, source.elapsed);
  cpu_seconds = std::max(cpu_seconds, source.cpu_seconds);
}

void Ledger::read(const std::vector<fs::path>& paths) {
  const auto read_file = [&](const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream)
      throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
    read(stream, file);
  };
  for_each_file(paths, read_file, [&](const std::string& text) { warn(text); });
}

void Ledger::read(std::istream& stream, const fs::path& path) {
  stop_.check();
  LineReader lines(stream, path.string(), kMostMebibytes);
  Account* account = nullptr;
  std::size_t done_before = 0;
  try {
    const auto first = lines.next();
    if (!first) return;
    const auto checksum = verified_checksum(*first, 0);
    const auto header = checksum ? parse_header(*first) : std::nullopt;
    if (!checksum || !header)
      return warn(place(lines) + "damaged header; the file's work counts as missing");
    if (account = account_for(*header, path); account == nullptr) return;
    account->sources.push_back({path, *header});
    done_before = account->done;
    read_records(lines, *checksum, *account);
  } catch (const Unreadable& error) {
    warn(std::string(error.what()) + "; the rest of its work counts as missing");
  }
  if (account == nullptr) return;
  account->runs.add(account->sources.back());
  if (account->done == done_before && keep_ == Keep::kFirstSources) account->sources.pop_back();
  check_memory(*account);
}

void Ledger::read_records(LineReader& lines, Checksum checksum, Account& account) {
  std::size_t damaged = 0;
  while (const auto line = lines.next()) {
    stop_.check();
    const auto record = verified_checksum(*line, checksum) ? parse_record(*line) : std::nullopt;
    if (record && record->piece < account.entries.size()) {
      enter(account, *record, lines.number());
    } else if (!lines.torn() && ++damaged <= kMostWarningsPerFile) {
      warn(place(lines) + "damaged line; its work counts as missing");
    } else if (damaged > kMostDamagedLines) {
      throw Unreadable(lines.name() + " has over a million damaged lines");
    }
  }
  if (damaged > kMostWarningsPerFile)
    warn(lines.name() + " has " + std::to_string(damaged) + " damaged lines in all");
}

// A ledger and the counters are never held together, so it may have all that the program leaves.
void Ledger::check_memory(const Account& account) const {
  constexpr std::size_t kProgram = std::size_t{8} << 20, kPerSource = 2 * sizeof(Source),
                        kPerFile = 96;
  const std::size_t files = account.runs.cpu_seconds_by_file.size();
  if (memory_ != 0 && kProgram + kPerSource * account.sources.size() + kPerFile * files > memory_) {
    throw std::invalid_argument(
        "the memory cap is too small for a checkpoint of so many files: it holds " +
        std::to_string(files));
  }
}

Account* Ledger::account_for(const Header& header, const fs::path& path) {
  if (header.unknown_format) {
    refuse(path, "checkpoint format version " + std::to_string(*header.unknown_format));
  }
  const std::string plan =
      "plan '" + header.scheme.plan + "' version " + std::to_string(header.scheme.plan_version);
  const Engine* const engine = find_plan(header.scheme.plan, header.scheme.plan_version, engines_);
  if (engine == nullptr || !engine->takes(header.scheme.problem)) refuse(path, plan);
  if (only_ && header.scheme.problem != *only_) return nullptr;

  Account& account = accounts_[{header.scheme.problem, engine}];
  if (!account.plan) {
    account.engine = engine;
    account.problem = header.scheme.problem;
    const Scheme scheme(header.scheme.problem, *engine);
    account.plan = scheme.plan;
    account.id = scheme.id();
    account.entries.resize(account.plan->pieces());
  }
  if (!agree(header.scheme, account.id))
    refuse(path, "other pieces or weights (another fingerprint) for " + plan);
  return &account;
}

std::vector<const Account*> Ledger::accounts_of(const Problem& problem) const {
  std::vector<const Account*> found;
  for (const Engine& engine : engines_) {
    if (const auto entry = accounts_.find({problem, &engine}); entry != accounts_.end())
      found.push_back(&entry->second);
  }
  return found;
}

std::string Ledger::plan_name(const Account& account) const {
  const bool rival = std::ranges::any_of(accounts_of(account.problem), [&](const Account* other) {
    return other != &account && other->engine->name == account.engine->name;
  });
  return rival ? account.engine->versioned_name() : std::string(account.engine->name);
}

void Ledger::warn(const std::string& text) const {
  if (warning_) warning_(text);
}

Ledger read_existing(const std::vector<fs::path>& paths, const Resources& resources,
                     Ledger::Keep keep) {
  Ledger ledger(resources, std::nullopt, all_engines(), keep);
  ledger.read(paths);
  if (ledger.accounts().empty()) {
    throw std::invalid_argument("no readable checkpoint file (*.jsonl) in " +
                                (paths.size() == 1 ? paths[0].string() : "those paths"));
  }
  return ledger;
}

}  // namespace nqueens::checkpoint
