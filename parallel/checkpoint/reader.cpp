#include "parallel/checkpoint/reader.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "parallel/checkpoint/files.hpp"
#include "parallel/checkpoint/journal.hpp"
#include "parallel/checkpoint/record.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostWarningsPerFile = 10;

/// A million records take about 100 MiB.
constexpr std::size_t kMostMebibytes = 256, kMostDamagedLines = 1'000'000;

std::string place(const LineReader& lines) {
  return lines.name() + ":" + std::to_string(lines.number()) + ": ";
}

[[noreturn]] void refuse(const fs::path& path, const std::string& what) {
  throw std::invalid_argument(path.string() + " uses " + what + ", which nqueens " + version() +
                              " does not know; use the release that wrote it, or a newer one");
}

}  // namespace

void Ledger::read(const std::vector<fs::path>& paths) {
  const Stop stop(resources_.stop);
  const bool first = readings_++ == 0;
  // A file that has gone since it was listed has probably taken its last name.
  for (int tries = 0, gone = 1; gone > 0 && tries < 3; ++tries) {
    gone = 0;
    const auto visit = [&](const fs::path& file) {
      if (file.extension() == kHeartbeatExtension) return read_heartbeat(file);
      gone += read_file(file, stop) ? 0 : 1;
    };
    for_each_file(paths, visit, first && tries == 0 ? resources_.warning : nullptr);
  }
}

void Ledger::read_audits(const fs::path& folder) {
  const auto visit = [&](const fs::path& file) {
    if (file.extension() == kAuditExtension) read_file(file);
  };
  if (std::error_code error; fs::is_directory(folder, error))
    for_each_file({folder}, visit, nullptr);
}

bool Ledger::read_file(const fs::path& path, const Stop& stop) {
  stop.check();
  Cursor& cursor = cursors_[std::hash<std::string>()(path.native())];
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);  // the greatest number, for a pipe
  if (size > cursor.size) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream && errno == ENOENT) return false;
    if (!stream)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
    read_on(stream, path, cursor, stop);
    // It may have been replaced by a shorter copy meanwhile, and so is only as long as was read.
    stream.clear();
    cursor.size = std::min<std::uintmax_t>(size, stream.seekg(0, std::ios::end).tellg());
  }
  cursor.reading = readings_;
  return true;
}

void Ledger::read(std::istream& stream, const fs::path& path) {
  Cursor cursor;
  read_on(stream, path, cursor, Stop(resources_.stop));
}

void Ledger::read_on(std::istream& stream, const fs::path& path, Cursor& cursor, const Stop& stop) {
  LineReader lines(stream, path.string(), kMostMebibytes);
  lines.skip_to(cursor.place);
  try {
    if (cursor.place.byte != 0) {
      if (cursor.account != nullptr)
        read_records(lines,
                     cursor.is_audit ? "" : cursor.account->sources[cursor.source].header.site.host,
                     cursor, stop);
      return;
    }
    const auto first = lines.next();
    if (!first) return;
    cursor.is_audit = path.extension() == kAuditExtension;
    if (!first->starts_with('{') && !cursor.is_audit && path.extension() != kExtension)
      return read_published(*first, lines);
    const auto checksum = verified_checksum(*first, 0);
    const auto header = checksum ? parse_header(*first) : std::nullopt;
    if (!header && lines.torn() && first->starts_with('{')) return;  // it is still being copied
    cursor.place = lines.place();
    if (!checksum || !header)
      return resources_.warn(place(lines) + "damaged header; the file's work counts as missing");
    if (header->unknown_format)
      refuse(path, "checkpoint format version " + std::to_string(*header->unknown_format));
    if (cursor.account = account_for(header->scheme, path); cursor.account == nullptr) return;
    cursor.checksum = *checksum;
    if (cursor.is_audit) {
      if (cursor.account->sources.empty())
        only_audited_.insert(accounts_.extract({header->scheme.problem, cursor.account->engine}));
      return read_records(lines, "", cursor, stop);
    }
    sources_ += cursor.account->source_of_file.contains(header->file) ? 0 : 1;
    cursor.source = cursor.account->add_source(*header, path);
    // Only release 1.0 wrote no fingerprint, and it had one name for a file.
    cursor.account->sources[cursor.source].closed |=
        !header->scheme.fingerprint.empty() && path.stem().extension() != kGrowing;
    check_memory();
    read_records(lines, header->site.host, cursor, stop);
  } catch (const Unreadable& error) {
    resources_.warn(std::string(error.what()) + "; the rest of its work counts as missing");
  }
}

void Ledger::read_records(LineReader& lines, const std::string& host, Cursor& cursor,
                          const Stop& stop) {
  Account& account = *cursor.account;
  std::size_t damaged = 0;
  while (const auto line = lines.next()) {
    stop.check();
    const auto record =
        verified_checksum(*line, cursor.checksum) ? parse_record(*line) : std::nullopt;
    if (record && record->piece < account.id.pieces) {
      if (cursor.is_audit) {
        if (account.audits.try_emplace(record->piece, record->value).first->second != record->value)
          throw CheckFailed(
              place(lines) +
              "another saved audit has another value for this piece; remove the wrong file");
      } else if (account.enter(*record, cursor.source, lines.name(), host, lines.number()) &&
                 on_piece) {
        on_piece(account, record->piece);
      }
    } else if (lines.torn()) {
      break;
    } else if (++damaged <= kMostWarningsPerFile) {
      resources_.warn(place(lines) + "damaged line; its work counts as missing");
    } else if (damaged > kMostDamagedLines) {
      throw Unreadable(lines.name() + " has over a million damaged lines");
    }
    cursor.place = lines.place();
  }
  if (damaged > kMostWarningsPerFile)
    resources_.warn(lines.name() + " has " + std::to_string(damaged) + " damaged lines in all");
}

// A record has only finished counts, and each piece once. Anything else has been tampered with.
void Ledger::read_published(std::string_view first, LineReader& lines) {
  struct Seen {
    std::uint32_t source;
    std::size_t first_line;
    std::vector<bool> pieces;
  };
  std::map<Account*, Seen> counts;
  const bool is_record = read_record(first, lines, [&](const SchemeId& id, const Record& record) {
    Account* const account =
        account_for(id, lines.name() + ", line " + std::to_string(lines.number()) + ",");
    if (account == nullptr) return;
    if (!counts.contains(account)) {
      const Header header{.scheme = account->id, .run = lines.name(), .file = lines.name()};
      counts[account] = {account->add_source(header, lines.name()), lines.number(),
                         std::vector<bool>(account->id.pieces)};
    }
    Seen& seen = counts[account];
    const std::string piece = "piece " + std::to_string(record.piece);
    if (record.piece >= seen.pieces.size()) lines.reject("the plan has no " + piece);
    if (seen.pieces[record.piece]) lines.reject(piece + " is repeated");
    seen.pieces[record.piece] = true;
    account->enter(record, seen.source, lines.name(), "", lines.number());
  });
  if (!is_record)
    resources_.warn(lines.name() +
                    " is passed over: it is neither a checkpoint file, nor a record with the "
                    "header n,plan,plan_version,divisor,piece,value");
  for (const auto& [account, seen] : counts) {
    const auto missing = std::count(seen.pieces.begin(), seen.pieces.end(), false);
    if (missing == 0) continue;
    throw std::invalid_argument(
        lines.name() + ": the count that starts on line " + std::to_string(seen.first_line) +
        " lacks " + std::to_string(missing) + " of its " + std::to_string(seen.pieces.size()) +
        " pieces, first piece " +
        std::to_string(std::find(seen.pieces.begin(), seen.pieces.end(), false) -
                       seen.pieces.begin()) +
        "; rows are missing, or those rows belong to another record");
  }
}

// One that cannot be read is being written or copied, and the next reading will do.
void Ledger::read_heartbeat(const fs::path& path) {
  struct stat about {};
  if (stat(path.c_str(), &about) != 0 || about.st_size > 4 << 20) return;
  if (about.st_size == 0) {
    heartbeats_[path] = {.time =
                             static_cast<double>(about.st_mtime)};  // all that release 1.0 gives
    return;
  }
  std::string line;
  std::getline(std::ifstream(path, std::ios::binary), line);
  auto beat = verified_checksum(line, 0) ? parse_heartbeat(line) : std::nullopt;
  if (!beat) return;
  Heartbeat& latest = heartbeats_[beat->file];
  if (beat->time > latest.time) latest = std::move(*beat);
}

const Heartbeat* Ledger::heartbeat_of(const Source& source) const {
  const auto found =
      heartbeats_.find(source.header.scheme.fingerprint.empty()
                           ? fs::path(source.path).replace_extension(kHeartbeatExtension).string()
                           : source.header.file);
  return source.closed || found == heartbeats_.end() ? nullptr : &found->second;
}

bool Ledger::has_lost_a_file(const Account& account) const {
  std::vector<bool> found(account.sources.size());
  for (const auto& [path, cursor] : cursors_) {
    if (cursor.account == &account && !cursor.is_audit && cursor.reading == readings_)
      found[cursor.source] = true;
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!found[i] && account.sources[i].records > 0) return true;
  }
  return false;
}

void Ledger::check_memory() const {
  constexpr std::size_t kProgram = std::size_t{8} << 20, kPerSource = 2 * sizeof(Source),
                        kPerFile = 96;
  if (resources_.memory != 0 &&
      kProgram + kPerSource * sources_ + kPerFile * cursors_.size() > resources_.memory) {
    throw std::invalid_argument(
        "the memory cap is too small for a checkpoint of so many files: it holds over " +
        std::to_string(cursors_.size() - 1));
  }
}

Account* Ledger::account_for(const SchemeId& id, const std::string& path) {
  const auto plan = [&] {
    return "plan " + in_quotes(id.plan) + " version " + std::to_string(id.plan_version);
  };
  const Engine* const engine = find_plan(id.plan, id.plan_version, engines_);
  if (engine == nullptr || !engine->takes(id.problem)) refuse(path, plan());
  if (wanted_ && !wanted_(id.problem)) return nullptr;

  accounts_.insert(only_audited_.extract({id.problem, engine}));
  Account& account = accounts_[{id.problem, engine}];
  if (account.engine == nullptr) account = {Scheme(id.problem, *engine).id(), engine};
  if (!agree(id, account.id))
    refuse(path, "other pieces or weights (another fingerprint) for " + plan());
  return &account;
}

const Account* Ledger::find(const Problem& problem, const Engine& engine) const {
  const auto found = accounts_.find({problem, &engine});
  return found == accounts_.end() ? nullptr : &found->second;
}

std::vector<const Account*> Ledger::accounts_of(const Problem& problem) const {
  std::vector<const Account*> found;
  for (const Engine& engine : engines_) {
    if (const Account* const account = find(problem, engine)) found.push_back(account);
  }
  return found;
}

std::string Ledger::plan_name(const Account& account) const {
  const bool rival = std::ranges::any_of(
      accounts_of(account.id.problem),
      [&](const Account* other) { return other != &account && other->id.plan == account.id.plan; });
  return rival ? account.engine->versioned_name() : account.id.plan;
}

Ledger read_existing(const std::vector<fs::path>& paths, const Resources& resources) {
  Ledger ledger(resources);
  ledger.read(paths);
  if (ledger.accounts().empty()) {
    throw std::invalid_argument("no readable checkpoint file (*.jsonl) in " +
                                (paths.size() == 1 ? paths[0].string() : "those paths"));
  }
  return ledger;
}

}  // namespace nqueens::checkpoint
