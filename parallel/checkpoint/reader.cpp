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

void Reader::read(const std::vector<fs::path>& paths) {
  const Stop stop(resources_.stop);
  const bool first = ++readings_ == 1;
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

void Reader::reset() { *this = Reader(resources_, wanted_, engines_); }

void Reader::read_audits(const fs::path& folder) {
  const auto visit = [&](const fs::path& file) {
    if (file.extension() == kAuditExtension || file.extension() == kDiscardExtension)
      read_file(file);
  };
  if (std::error_code error; fs::is_directory(folder, error))
    for_each_file({folder}, visit, nullptr);
}

bool Reader::read_file(const fs::path& path, const Stop& stop) {
  stop.check();
  Cursor& cursor = cursors_[std::hash<std::string>()(path.native())];
  std::error_code error;
  const bool may_grow = cursor.source == nullptr || !cursor.source->closed;
  // A pipe, or a file that has gone, has the greatest size.
  const std::uintmax_t size = cursor.reading == 0 ? UINTMAX_MAX
                              : may_grow          ? size_by_opening(path).value_or(UINTMAX_MAX)
                                                  : fs::file_size(path, error);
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

void Reader::read(std::istream& stream, const fs::path& path) {
  Cursor cursor;
  read_on(stream, path, cursor, Stop(resources_.stop));
}

void Reader::read_on(std::istream& stream, const fs::path& path, Cursor& cursor, const Stop& stop) {
  LineReader lines(stream, path.string(), kMostMebibytes);
  lines.skip_to(cursor.place);
  try {
    if (path.extension() == kDiscardExtension) return read_discards(lines, cursor);
    if (cursor.place.byte != 0) {
      if (cursor.source != nullptr)
        read_records(lines, cursor.source->header.site.host, cursor, stop);
      return;
    }
    const auto first = lines.next();
    if (!first) return;
    const bool named_as_audit = path.extension() == kAuditExtension;
    if (!first->starts_with("{\"") && !named_as_audit && path.extension() != kExtension)
      return read_published(*first, lines, stop);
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
    sources_ += cursor.account->sources.contains(header->file) ? 0 : 1;
    cursor.source = &evidence_.add_file(*cursor.account, *header, path, named_as_audit);
    // Only release 1.0 wrote no fingerprint, and it had one name for a file.
    cursor.source->closed |=
        !header->scheme.fingerprint.empty() && path.stem().extension() != kGrowing;
    check_memory();
    read_records(lines, header->site.host, cursor, stop);
  } catch (const Unreadable& error) {
    if (path.extension() == kDiscardExtension) throw;
    resources_.warn(std::string(error.what()) + "; the rest of its work counts as missing");
  }
}

void Reader::read_records(LineReader& lines, const std::string& host, Cursor& cursor,
                          const Stop& stop) {
  Account& account = *cursor.account;
  std::size_t damaged = 0;
  while (const auto line = lines.next()) {
    stop.check();
    const auto record =
        verified_checksum(*line, cursor.checksum) ? parse_record(*line) : std::nullopt;
    if (record && record->piece < account.id.pieces) {
      evidence_.add_record(account, *cursor.source, *record, {lines.name(), host, lines.number()});
      if (on_piece && account.counted(record->piece) != nullptr) on_piece(account, record->piece);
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

// To pass over a damaged discard would bring the wrong values back. A run at work may meet one that
// is still being copied, and tries it again later.
void Reader::read_discards(LineReader& lines, Cursor& cursor) {
  constexpr const char* kDamaged = "it is damaged; remove it, and give its discard command again";
  while (const auto line = lines.next()) {
    const auto discard = verified_checksum(*line, 0) ? parse_discard(*line) : std::nullopt;
    if (!discard && lines.torn() && readings_ > 1) return;
    if (!discard) lines.reject(kDamaged);
    evidence_.add_discard(*discard);
    cursor.place = lines.place();
  }
  if (cursor.place.byte == 0 && readings_ <= 1) lines.reject(kDamaged, 1);
}

// A record has only finished counts, and each piece once. Anything else has been tampered with.
void Reader::read_published(std::string_view first, LineReader& lines, const Stop& stop) {
  struct Seen {
    Source* source;
    std::size_t first_line;
    std::vector<bool> pieces;
  };
  std::map<Account*, Seen> counts;
  const std::string no_host;
  const bool is_record = read_record(first, lines, [&](const SchemeId& id, const Record& record) {
    stop.check();
    Account* const account =
        account_for(id, lines.name() + ", line " + std::to_string(lines.number()) + ",");
    if (account == nullptr) return;
    if (!counts.contains(account)) {
      const Header header{.scheme = account->id, .file = lines.name(), .method = Method::kRecord};
      counts[account] = {&evidence_.add_file(*account, header, lines.name()), lines.number(),
                         std::vector<bool>(account->id.pieces)};
    }
    Seen& seen = counts[account];
    const std::string piece = "piece " + std::to_string(record.piece);
    if (record.piece >= seen.pieces.size()) lines.reject("the plan has no " + piece);
    if (seen.pieces[record.piece]) lines.reject(piece + " is repeated");
    seen.pieces[record.piece] = true;
    seen.source->may_be_cut = lines.torn();
    evidence_.add_record(*account, *seen.source, record, {lines.name(), no_host, lines.number()});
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
  if (std::ranges::any_of(counts, [](const auto& one) { return one.second.source->may_be_cut; }))
    resources_.warn(lines.name() +
                    " has no ending to its last line, so its last value may be cut short");
}

// One that cannot be read is being written or copied, and the next reading will do.
void Reader::read_heartbeat(const fs::path& path) {
  const auto size = size_by_opening(path);
  struct stat about {};
  if (!size || *size > 4 << 20 || stat(path.c_str(), &about) != 0) return;
  const auto modified = static_cast<double>(about.st_mtime);
  if (*size == 0) {
    heartbeats_[path] = {{.time = modified}, modified};  // all that release 1.0 gives
    return;
  }
  std::string line;
  std::getline(std::ifstream(path, std::ios::binary), line);
  auto beat = verified_checksum(line, 0) ? parse_heartbeat(line) : std::nullopt;
  if (!beat) return;
  Pulse& latest = heartbeats_[beat->file];
  if (beat->time > latest.beat.time)
    latest = {std::move(*beat), modified, readings_ > 1 && latest.modified > 0};
}

const Pulse* Reader::pulse_of(const Source& source) const {
  const auto found =
      heartbeats_.find(source.header.scheme.fingerprint.empty()
                           ? fs::path(source.path).replace_extension(kHeartbeatExtension).string()
                           : source.header.file);
  return source.closed || found == heartbeats_.end() ? nullptr : &found->second;
}

bool Reader::has_lost_a_file(const Account& account) const {
  std::set<const Source*> found;
  for (const auto& [path, cursor] : cursors_) {
    if (cursor.account == &account && cursor.reading == readings_) found.insert(cursor.source);
  }
  return std::ranges::any_of(account.sources, [&](const auto& entry) {
    return entry.second.records > 0 && !found.contains(&entry.second);
  });
}

void Reader::check_memory() const {
  constexpr std::size_t kProgram = std::size_t{8} << 20, kPerSource = 2 * sizeof(Source),
                        kPerFile = 96;
  if (resources_.memory != 0 &&
      kProgram + kPerSource * sources_ + kPerFile * cursors_.size() > resources_.memory) {
    throw std::invalid_argument(
        "the memory cap is too small for a checkpoint of so many files: it holds over " +
        std::to_string(cursors_.size() - 1));
  }
}

Account* Reader::account_for(const SchemeId& id, const std::string& path) {
  const auto plan = [&] {
    return "plan " + in_quotes(id.plan) + " version " + std::to_string(id.plan_version);
  };
  const Engine* const engine = find_plan(id.plan, id.plan_version, engines_);
  if (engine == nullptr || !engine->takes(id.problem)) refuse(path, plan());
  if (wanted_ && !wanted_(id.problem)) return nullptr;

  Account& account = evidence_.account_for(id.problem, *engine);
  if (!agree(id, account.id))
    refuse(path, "other pieces or weights (another fingerprint) for " + plan());
  return &account;
}

Reader read_existing(const std::vector<fs::path>& paths, const Resources& resources) {
  Reader reader(resources);
  reader.read(paths);
  if (reader.evidence().accounts().empty()) {
    throw std::invalid_argument("no readable checkpoint file (*.jsonl) or record in " +
                                (paths.size() == 1 ? paths[0].string() : "those paths"));
  }
  return reader;
}

}  // namespace nqueens::checkpoint
