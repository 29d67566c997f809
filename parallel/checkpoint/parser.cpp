#include "parallel/checkpoint/parser.hpp"

#include <algorithm>

#include "parallel/checkpoint/record.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostWarningsPerFile = 10;

/// A million receipts take about 100 MiB.
constexpr std::size_t kMostMebibytes = 256, kMostDamagedLines = 1'000'000;

std::string place(const LineReader& lines) {
  return lines.name() + ":" + std::to_string(lines.number()) + ": ";
}

[[noreturn]] void refuse(const fs::path& path, const std::string& what) {
  throw std::invalid_argument(path.string() + " uses " + what + ", which nqueens " + version() +
                              " does not know; use the release that wrote it, or a newer one");
}

bool may_grow(const fs::path& path) {
  return contains(path.filename().string(), std::string(kGrowing) + ".");
}

Location location_of(const Found& found, Kind kind) {
  Location location{.path = found.path, .checkpoint = found.checkpoint};
  if (kind == Kind::kRecord || found.folder.empty()) location.checkpoint = found.path;
  if (!found.folder.empty()) location.folders = {found.folder, found.checkpoint};
  return location;
}

/// The pieces that a record has given so far for one of its counts.
struct RecordedCount {
  Source* source;
  std::size_t first_line;
  std::vector<bool> pieces;

  /// A record has each piece once, and ends its last line. Anything else has been tampered with.
  void tick_off(PieceId piece, const LineReader& lines) {
    const std::string name = "piece " + std::to_string(piece);
    if (piece >= pieces.size()) lines.reject("the plan has no " + name);
    if (pieces[piece]) lines.reject(name + " is repeated");
    pieces[piece] = true;
    if (!lines.torn()) return;
    lines.reject(
        "the line has no ending, so its value may be cut short; if the record is whole, end it "
        "with a newline");
  }

  void check_complete(const std::string& path) const {
    const auto missing = std::count(pieces.begin(), pieces.end(), false);
    if (missing == 0) return;
    const auto first = std::find(pieces.begin(), pieces.end(), false) - pieces.begin();
    throw std::invalid_argument(path + ": the count that starts on line " +
                                std::to_string(first_line) + " lacks " + std::to_string(missing) +
                                " of its " + std::to_string(pieces.size()) +
                                " pieces, first piece " + std::to_string(first) +
                                "; rows are missing, or those rows belong to another record");
  }
};

}  // namespace

void lose(const fs::path& path, Kind kind) {
  std::string remedy = "remove it, and its work will be done again";
  if (kind == Kind::kAudit) remedy = "remove it and give its audit command again";
  if (kind == Kind::kDiscard) remedy = "remove it and give its discard command again";
  throw LostFile(path.string() +
                 " is damaged, cut, or packed by another program than gzip, so there is no total; "
                 "unpack or restore it, or else " +
                 remedy);
}

void Parser::read(std::istream& stream, const Found& found, Cursor& cursor, const Stop& stop) {
  File file{{stream, found.path.string(), kMostMebibytes}, found, cursor, stop};
  file.lines.skip_to(cursor.place);
  try {
    if (cursor.place.byte == 0) {
      read_from_start(file);
    } else if (cursor.source != nullptr) {
      read_receipts(file, cursor.source->header);
    }
  } catch (const Unreadable& error) {
    if (cursor.kind == Kind::kStranger && found.role != Role::kNamed) return;
    const bool is_packed_work = cursor.kind == Kind::kWork && is_named_as_packed(found.path);
    if (is_finding(cursor.kind) || is_packed_work) lose(found.path, cursor.kind);
    resources.warn(std::string(error.what()) + "; the rest of its work counts as missing");
  }
}

void Parser::read_from_start(File& file) {
  const fs::path& path = file.found.path;
  Kind& kind = file.cursor.kind;
  kind = kind_by_name(path);
  const std::string first(file.lines.next().value_or(""));
  const bool is_unfinished = first.empty() || (file.lines.torn() && first.starts_with('{'));
  const Kind stated = kind_by_first_line(first);
  if (stated == Kind::kDiscard) return read_discards(file, first);

  const auto checksum = verified_checksum(first, 0);
  if (const auto header = checksum ? parse_header(first) : std::nullopt) {
    file.cursor.checksum = *checksum;
    return read_header(file, *header);
  }
  const LineReader::Place after_first = file.lines.place();
  const std::string first_place = place(file.lines);
  const bool may_be_record = stated == Kind::kStranger && file.found.role == Role::kNamed;
  if (may_be_record && !first.empty() && read_published(file, first)) return;

  // What is left is a stranger's file, or one of ours whose header is damaged.
  // It counts as lost work only if its name and its first line both allow that.
  if (stated == Kind::kAudit || (stated == Kind::kWork && kind == Kind::kStranger))
    kind = Kind::kAudit;
  if (kind == Kind::kStranger) {
    if (!may_be_record || first.empty()) return;
    return resources.warn(path.string() +
                          " is passed over: it is neither a checkpoint file, nor a record with the "
                          "header n,plan,plan_version,divisor,piece,value");
  }
  const bool is_being_written = is_unfinished && (kind == Kind::kWork || may_grow(path));
  if (is_named_as_packed(path) || (is_finding(kind) && !is_being_written)) lose(path, kind);
  if (is_being_written) return;
  file.cursor.place = after_first;
  resources.warn(first_place + "damaged header; the file's work counts as missing");
}

void Parser::read_header(File& file, const Header& header) {
  const fs::path& path = file.found.path;
  if (header.unknown_format)
    refuse(path, "checkpoint format version " + std::to_string(*header.unknown_format));
  Cursor& cursor = file.cursor;
  const bool named_as_audit = cursor.kind == Kind::kAudit;
  const bool is_audit =
      header.method == Method::kAudit || (header.method == Method::kUnstated && named_as_audit);
  cursor.kind = is_audit ? Kind::kAudit : Kind::kWork;
  cursor.place = file.lines.place();
  if (!is_audit) problems.insert(header.scheme.problem);
  if (header.ask) asks.insert(*header.ask);

  cursor.account = account_for(header.scheme, file.found.role, path);
  if (cursor.account == nullptr) return;
  cursor.source = &evidence.add_file(*cursor.account, header, location_of(file.found, cursor.kind),
                                     named_as_audit);
  cursor.source->closed |= !may_grow(path) && kind_by_name(path) != Kind::kStranger;
  read_receipts(file, header);
}

void Parser::read_receipts(File& file, const Header& header) {
  LineReader& lines = file.lines;
  Cursor& cursor = file.cursor;
  Account& account = *cursor.account;
  const Location location = location_of(file.found, cursor.kind);
  const bool is_audit = !cursor.source->is_work();
  const bool is_from_start = lines.number() != 0;
  // A writer that is at work, or was killed, leaves half a line. That loses nothing, unless the
  // line is an audit's finding, which starts with the field "against".
  const auto is_being_written = [&](std::string_view line) {
    return lines.torn() && (!is_audit || (may_grow(file.found.path) && !contains(line, "\"a")));
  };
  std::size_t damaged = 0;
  std::size_t receipts = 0;
  while (const auto line = lines.next()) {
    file.stop.check();
    const auto receipt =
        verified_checksum(*line, cursor.checksum) ? parse_receipt(*line) : std::nullopt;
    if (receipt && receipt->piece < account.id.pieces) {
      ++receipts;
      evidence.add_receipt(account, *cursor.source, *receipt,
                           {location, header.site.host, lines.number()});
      if (on_piece && account.counted(receipt->piece) != nullptr) on_piece(account, receipt->piece);
    } else if (is_being_written(*line)) {
      break;
    } else if (is_audit) {
      lose(file.found.path, Kind::kAudit);
    } else if (++damaged <= kMostWarningsPerFile) {
      resources.warn(place(lines) + "damaged line; its work counts as missing");
    } else if (damaged > kMostDamagedLines) {
      throw Unreadable(lines.name() + " has over a million damaged lines");
    }
    cursor.place = lines.place();
  }
  if (is_from_start && receipts < header.receipts.value_or(0)) lose(file.found.path, Kind::kAudit);
  if (damaged > kMostWarningsPerFile)
    resources.warn(lines.name() + " has " + std::to_string(damaged) + " damaged lines in all");
}

void Parser::read_discards(File& file, std::string_view first) {
  file.cursor.kind = Kind::kDiscard;
  std::vector<Discard> discards;
  for (std::optional<std::string_view> line = first; line; line = file.lines.next()) {
    const auto discard = verified_checksum(*line, 0) ? parse_discard(*line) : std::nullopt;
    if (!discard) lose(file.found.path, Kind::kDiscard);
    discards.push_back(*discard);
  }
  if (discards.size() < discards.front().lines) lose(file.found.path, Kind::kDiscard);
  for (const Discard& discard : discards) evidence.add_discard(discard);
}

// Returns whether the file is a record.
bool Parser::read_published(File& file, std::string_view first) {
  LineReader& lines = file.lines;
  const Location location = location_of(file.found, Kind::kRecord);
  const std::string no_host;
  // Two versions of a plan may share an account, and a record of release 2.0 may have both.
  std::map<std::pair<Account*, int>, RecordedCount> counts;
  const auto take_row = [&](const SchemeId& id, const Receipt& receipt) {
    file.stop.check();
    const std::string row = lines.name() + ", line " + std::to_string(lines.number()) + ",";
    Account* const account = account_for(id, Role::kNamed, row);
    if (account == nullptr) return;
    const std::pair plan(account, id.plan_version);
    if (!counts.contains(plan)) {
      const Header header{.scheme = account->id, .file = lines.name(), .method = Method::kRecord};
      counts[plan] = {&evidence.add_file(*account, header, location), lines.number(),
                      std::vector<bool>(account->id.pieces)};
    }
    RecordedCount& count = counts[plan];
    count.tick_off(receipt.piece, lines);
    evidence.add_receipt(*account, *count.source, receipt, {location, no_host, lines.number()});
  };
  if (!read_record(first, lines, take_row)) return false;
  for (const auto& [plan, count] : counts) count.check_complete(lines.name());
  file.cursor.kind = Kind::kRecord;
  return true;
}

Account* Parser::account_for(const SchemeId& id, Role role, const std::string& path) {
  const auto plan = [&] {
    return "plan " + in_quotes(id.plan) + " version " + std::to_string(id.plan_version);
  };
  const Engine* const engine = find_plan(id.plan, id.plan_version, engines);
  if (engine == nullptr || !engine->takes(id.problem)) refuse(path, plan());
  if (role != Role::kEvidence) chosen_.insert(id.problem);
  const bool is_wanted = wanted ? wanted(id.problem) : chosen_.contains(id.problem);
  if (!is_wanted) return nullptr;

  Account& account = evidence.account_for(id.problem, *engine);
  SchemeId own = account.id;
  own.plan_version = id.plan_version;  // an account may serve several versions
  if (!agree(id, own)) refuse(path, "other pieces or weights (another fingerprint) for " + plan());
  return &account;
}

}  // namespace nqueens::checkpoint
