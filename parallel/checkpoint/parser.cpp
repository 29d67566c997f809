#include "parallel/checkpoint/parser.hpp"

#include <algorithm>

#include "parallel/checkpoint/files.hpp"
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

[[noreturn]] void lose(const LineReader& lines, Kind kind) {
  throw LostFinding(lines.name() +
                    " is damaged, cut or compressed, so there is no total; unpack or restore it, "
                    "or else remove it and give its " +
                    (kind == Kind::kDiscard ? "discard" : "audit") + " command again");
}

bool may_grow(const fs::path& path) { return path.stem().extension() == kGrowing; }

}  // namespace

void Parser::read(std::istream& stream, const fs::path& path, Reach reach, Cursor& cursor,
                  const Stop& stop) {
  LineReader lines(stream, path.string(), kMostMebibytes);
  lines.skip_to(cursor.place);
  try {
    if (cursor.place.byte == 0) return read_first(lines, reach, cursor, stop);
    if (cursor.source != nullptr) read_receipts(lines, cursor.source->header, cursor, stop);
  } catch (const Unreadable& error) {
    const Kind kind = kind_of(path);
    if (is_finding(kind) || (cursor.source != nullptr && !cursor.source->is_work()))
      lose(lines, kind);
    resources.warn(std::string(error.what()) + "; the rest of its work counts as missing");
  }
}

// What a file is, its first line says. Its name says only what has been lost if that is unreadable.
void Parser::read_first(LineReader& lines, Reach reach, Cursor& cursor, const Stop& stop) {
  const Kind kind = kind_of(lines.name());
  const std::string_view first = lines.next().value_or("");
  if (first.starts_with("{\"discard\"")) return read_discards(first, lines);
  if (!first.starts_with("{\"") && kind == Kind::kOther)
    return first.empty() ? void() : read_published(first, lines, stop);
  const auto checksum = verified_checksum(first, 0);
  const auto header = checksum ? parse_header(first) : std::nullopt;
  if (!header) {
    const bool is_unfinished = first.empty() || (lines.torn() && first.starts_with('{'));
    if (kind == Kind::kDiscard ||
        (kind == Kind::kAudit && !(is_unfinished && may_grow(lines.name()))))
      lose(lines, kind);
    if (is_unfinished) return;  // it is still being written, or copied
    cursor.place = lines.place();
    return resources.warn(place(lines) + "damaged header; the file's work counts as missing");
  }
  if (header->unknown_format)
    refuse(lines.name(), "checkpoint format version " + std::to_string(*header->unknown_format));
  cursor.place = lines.place(), cursor.checksum = *checksum;
  if (kind == Kind::kWork) problems.insert(header->scheme.problem);
  if (header->ask) asks.insert(*header->ask);
  if (cursor.account = account_for(header->scheme, lines.name()); cursor.account == nullptr) return;
  cursor.source =
      &evidence.add_file(*cursor.account, *header, lines.name(), kind == Kind::kAudit, reach);
  cursor.source->closed |= !may_grow(lines.name());
  read_receipts(lines, *header, cursor, stop);
}

void Parser::read_receipts(LineReader& lines, const Header& header, Cursor& cursor,
                           const Stop& stop) {
  Account& account = *cursor.account;
  const bool is_audit = !cursor.source->is_work(), is_from_start = lines.number() != 0;
  std::size_t damaged = 0, receipts = 0;
  while (const auto line = lines.next()) {
    stop.check();
    const auto receipt =
        verified_checksum(*line, cursor.checksum) ? parse_receipt(*line) : std::nullopt;
    if (receipt && receipt->piece < account.id.pieces) {
      ++receipts;
      evidence.add_receipt(account, *cursor.source, *receipt,
                           {lines.name(), header.site.host, lines.number()});
      if (on_piece && account.counted(receipt->piece) != nullptr) on_piece(account, receipt->piece);
    } else if (lines.torn() && (!is_audit || (may_grow(lines.name()) && !contains(*line, "\"a")))) {
      break;  // its writer was killed or is at work, and the line is not one `against` a value
    } else if (is_audit) {
      lose(lines, Kind::kAudit);
    } else if (++damaged <= kMostWarningsPerFile) {
      resources.warn(place(lines) + "damaged line; its work counts as missing");
    } else if (damaged > kMostDamagedLines) {
      throw Unreadable(lines.name() + " has over a million damaged lines");
    }
    cursor.place = lines.place();
  }
  if (is_from_start && receipts < header.receipts.value_or(0)) lose(lines, Kind::kAudit);
  if (damaged > kMostWarningsPerFile)
    resources.warn(lines.name() + " has " + std::to_string(damaged) + " damaged lines in all");
}

void Parser::read_discards(std::string_view first, LineReader& lines) {
  std::vector<Discard> discards;
  for (std::optional<std::string_view> line = first; line; line = lines.next()) {
    const auto discard = verified_checksum(*line, 0) ? parse_discard(*line) : std::nullopt;
    if (!discard) lose(lines, Kind::kDiscard);
    discards.push_back(*discard);
  }
  if (discards.size() < discards.front().lines) lose(lines, Kind::kDiscard);
  for (const Discard& discard : discards) evidence.add_discard(discard);
}

// A record has only finished counts, and each piece once. Anything else has been tampered with.
void Parser::read_published(std::string_view first, LineReader& lines, const Stop& stop) {
  struct Seen {
    Source* source;
    std::size_t first_line;
    std::vector<bool> pieces;
  };
  std::map<Account*, Seen> counts;
  const std::string no_host;
  const bool is_record = read_record(first, lines, [&](const SchemeId& id, const Receipt& receipt) {
    stop.check();
    Account* const account =
        account_for(id, lines.name() + ", line " + std::to_string(lines.number()) + ",");
    if (account == nullptr) return;
    if (!counts.contains(account)) {
      const Header header{.scheme = account->id, .file = lines.name(), .method = Method::kRecord};
      counts[account] = {&evidence.add_file(*account, header, lines.name()), lines.number(),
                         std::vector<bool>(account->id.pieces)};
    }
    Seen& seen = counts[account];
    const std::string piece = "piece " + std::to_string(receipt.piece);
    if (receipt.piece >= seen.pieces.size()) lines.reject("the plan has no " + piece);
    if (seen.pieces[receipt.piece]) lines.reject(piece + " is repeated");
    seen.pieces[receipt.piece] = true;
    if (lines.torn())
      lines.reject(
          "the line has no ending, so its value may be cut short; if the record is whole, end it "
          "with a newline");
    evidence.add_receipt(*account, *seen.source, receipt, {lines.name(), no_host, lines.number()});
  });
  if (!is_record)
    resources.warn(lines.name() +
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

Account* Parser::account_for(const SchemeId& id, const std::string& path) {
  const auto plan = [&] {
    return "plan " + in_quotes(id.plan) + " version " + std::to_string(id.plan_version);
  };
  const Engine* const engine = find_plan(id.plan, id.plan_version, engines);
  if (engine == nullptr || !engine->takes(id.problem)) refuse(path, plan());
  if (wanted && !wanted(id.problem)) return nullptr;

  Account& account = evidence.account_for(id.problem, *engine);
  if (!agree(id, account.id))
    refuse(path, "other pieces or weights (another fingerprint) for " + plan());
  return &account;
}

}  // namespace nqueens::checkpoint
