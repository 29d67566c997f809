#include "parallel/checkpoint/ledger.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>
#include <stdexcept>
#include <system_error>

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostWarningsPerFile = 10;

/// A million records take about 100 MiB.
constexpr std::size_t kMostMebibytes = 256;

std::vector<fs::path> files_in(const fs::path& path) {
  if (!fs::exists(path)) throw std::invalid_argument("no such file or folder: " + path.string());
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (entry.path().extension() == kExtension && entry.is_regular_file()) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::string describe(const Source& source, std::size_t line, Count value) {
  return to_string(value) + " in " + source.path.string() + ":" + std::to_string(line) + " (host " +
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
    entry = {record.value, static_cast<float>(record.cpu_seconds),
             static_cast<std::uint32_t>(account.sources.size() - 1),
             static_cast<std::uint32_t>(line)};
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

void Ledger::read(const std::vector<fs::path>& paths) {
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    for (const fs::path& file : files_in(path)) {
      if (!seen.insert(fs::absolute(file).lexically_normal()).second) continue;
      std::ifstream stream(file, std::ios::binary);
      if (stream) read(stream, file);
      if (!stream.is_open() || stream.bad()) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
      }
    }
  }
}

void Ledger::read(std::istream& stream, const fs::path& path) {
  stop_.check();
  Lines lines(stream, path.string(), kMostMebibytes);
  try {
    read_lines(lines, path);
  } catch (const Unreadable& error) {
    if (warning_) warning_(std::string(error.what()) + "; the rest of its work counts as missing");
  }
}

void Ledger::read_lines(Lines& lines, const fs::path& path) {
  const auto first = lines.next();
  if (!first) return;
  const auto checksum = verified_checksum(*first, 0);
  const auto header = checksum ? parse_header(*first) : std::nullopt;
  if (!checksum || !header) {
    return warn(path, lines.number(), "damaged header; the file's work counts as missing");
  }
  Account* const account = account_for(*header, path);
  if (account == nullptr) return;
  account->sources.push_back({path, *header});

  std::size_t damaged = 0;
  while (const auto line = lines.next()) {
    stop_.check();
    const auto record = verified_checksum(*line, *checksum) ? parse_record(*line) : std::nullopt;
    if (record && record->piece < account->entries.size()) {
      enter(*account, *record, lines.number());
    } else if (!lines.torn() && ++damaged <= kMostWarningsPerFile) {
      warn(path, lines.number(), "damaged line; its work counts as missing");
    }
  }
  if (damaged > kMostWarningsPerFile && warning_) {
    warning_(path.string() + " has " + std::to_string(damaged) + " damaged lines in all");
  }
}

Account* Ledger::account_for(const Header& header, const fs::path& path) {
  if (header.unknown_format) {
    refuse(path, "checkpoint format version " + std::to_string(*header.unknown_format));
  }
  const std::string plan =
      "plan '" + header.plan + "' version " + std::to_string(header.plan_version);
  const Engine* const engine = find_plan(header.plan, header.plan_version, engines_);
  if (engine == nullptr || !engine->takes(header.problem)) refuse(path, plan);
  if (only_ && header.problem != *only_) return nullptr;

  Account& account = accounts_[{header.problem, engine}];
  if (!account.plan) {
    account.engine = engine;
    account.problem = header.problem;
    account.plan = engine->make_plan(header.problem);
    account.entries.resize(account.plan->pieces());
  }
  if (header.pieces != account.plan->pieces() || header.divisor != account.plan->divisor()) {
    refuse(path, "other pieces or weights for " + plan);
  }
  return &account;
}

void Ledger::warn(const fs::path& path, std::size_t line, const std::string& text) const {
  if (warning_) warning_(path.string() + ":" + std::to_string(line) + ": " + text);
}

Ledger read_existing(const std::vector<fs::path>& paths, const Options& options) {
  Ledger ledger(options);
  ledger.read(paths);
  if (ledger.accounts().empty()) {
    throw std::invalid_argument("no readable checkpoint file (*.jsonl) in " +
                                (paths.size() == 1 ? paths[0].string() : "those paths"));
  }
  return ledger;
}

}  // namespace nqueens::checkpoint
