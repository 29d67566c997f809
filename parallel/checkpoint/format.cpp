#include "parallel/checkpoint/format.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <nlohmann/json.hpp>

namespace nqueens::checkpoint {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kFormatName = "nqueens-checkpoint";
constexpr std::size_t kSealLength = std::string_view(R"(,"crc":"01234567"})").size();

Checksum checksum_of(std::string_view text, Checksum start) {
  return static_cast<Checksum>(
      crc32_z(start, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string seal_for(Checksum checksum) {
  std::array<char, kSealLength + 1> text{};
  std::snprintf(text.data(), text.size(), R"(,"crc":"%08x"})", checksum);
  return text.data();
}

/// Reads an object's fields, and remembers whether all were there and of the right kind.
class Fields {
 public:
  explicit Fields(std::string_view line) : object_(Json::parse(line, nullptr, false)) {}

  [[nodiscard]] bool good() const { return good_; }

  [[nodiscard]] bool has(const char* name) const { return object_.contains(name); }

  std::string text(const char* name) {
    const Json* const field = find(name, &Json::is_string);
    return field != nullptr ? field->get<std::string>() : "";
  }

  /// Reads a field that older releases lack. Returns an empty string if it is absent.
  std::string text_if_any(const char* name) {
    const auto field = object_.find(name);
    return field == object_.end() || field->is_null() ? "" : text(name);
  }

  int whole(const char* name, int most = std::numeric_limits<int>::max()) {
    const Json* const field = find(name, &Json::is_number_unsigned);
    good_ = good_ && field->get<std::uint64_t>() <= static_cast<std::uint64_t>(most);
    return good_ ? field->get<int>() : 0;
  }

  Count count(const char* name) {
    constexpr Count::Value kMost = Count::Value{1} << 100;  // so that no sum of pieces overflows
    const std::optional<Count> value = parse_count(text(name));
    good_ = good_ && value && *value < kMost;
    return value.value_or(0);
  }

  /// A list of short lists of numbers, or nothing if the field is absent.
  template <std::size_t Width>
  std::vector<std::array<double, Width>> rows_if_any(const char* name) {
    std::vector<std::array<double, Width>> rows;
    const Json* const field = has(name) ? find(name, &Json::is_array) : nullptr;
    for (std::size_t i = 0; field != nullptr && i < field->size() && good_; ++i) {
      const Json& row = (*field)[i];
      const auto is_in_range = [](const Json& number) {
        return number.is_number() && number >= 0 && number < 0x1p32;
      };
      good_ =
          row.is_array() && row.size() == Width && std::all_of(row.begin(), row.end(), is_in_range);
      if (good_) rows.push_back(row.get<std::array<double, Width>>());
    }
    return rows;
  }

  [[nodiscard]] bool is_set(const char* name) const {
    return has(name) && object_.at(name) == true;
  }

  std::vector<int> lines(const char* name) {
    std::vector<int> numbers;
    const Json* const field = find(name, &Json::is_array);
    for (std::size_t i = 0; good_ && i < field->size(); ++i) {
      const Json& number = (*field)[i];
      good_ = number.is_number_unsigned() && number <= kLargestBoard;
      if (good_) numbers.push_back(number);
    }
    return numbers;
  }

  /// A list of texts, or nothing if the field is absent.
  std::vector<std::string> texts_if_any(const char* name) {
    std::vector<std::string> texts;
    const Json* const field = has(name) ? find(name, &Json::is_array) : nullptr;
    if (field == nullptr) return texts;
    for (const Json& text : *field) {
      good_ = good_ && text.is_string();
      if (good_) texts.push_back(text);
    }
    return texts;
  }

  [[nodiscard]] Fields object(const char* name) const { return Fields(object_.at(name).dump()); }

  double seconds(const char* name) {
    const Json* const field = find(name, &Json::is_number);
    good_ = good_ && field->get<double>() >= 0 && field->get<double>() < 1e15;
    return good_ ? field->get<double>() : 0;
  }

 private:
  const Json* find(const char* name, bool (Json::*is_kind)() const) {
    const auto field = object_.find(name);
    good_ = good_ && field != object_.end() && ((*field).*is_kind)();
    return good_ ? &*field : nullptr;
  }

  Json object_;
  bool good_ = true;
};

std::string text_of(const Json& object) {
  return object.dump(-1, ' ', true, Json::error_handler_t::replace);
}

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

/// Returns nothing for a malformed `asked` field. The header stays usable, since no value depends
/// on that field.
std::optional<Ask> parse_ask(Fields fields) {
  const Ask ask{fields.lines("sizes"),
                fields.is_set("several"),
                fields.lines("prefix"),
                fields.text("board"),
                fields.whole("by_prefix", kLargestBoard),
                fields.is_set("unique"),
                fields.text("output"),
                fields.text("engine"),
                fields.is_set("confirm")};
  const auto fits = [&](int n) {
    return n >= std::max<int>(ask.by_prefix, ask.prefix.size()) &&
           std::ranges::all_of(ask.prefix, [&](int column) { return column >= 1 && column <= n; });
  };
  const bool good = fields.good() && !ask.sizes.empty() && std::ranges::all_of(ask.sizes, fits) &&
                    Problem::from_text(ask.board, std::ranges::max(ask.sizes));
  return good ? std::optional(ask) : std::nullopt;
}

SchemeId parse_scheme(const Problem& problem, Fields& fields) {
  return {.problem = problem,
          .plan = fields.text("plan"),
          .plan_version = fields.whole("plan_version"),
          .divisor = static_cast<unsigned>(fields.whole("divisor")),
          .pieces = static_cast<PieceId>(fields.whole("pieces")),
          .fingerprint = fields.text_if_any("fingerprint")};
}

Shards parse_shards(Fields& fields) {
  Shards shards{.of = fields.whole("shards")};
  for (const auto [first, last] : fields.rows_if_any<2>("shard_ranges"))
    shards.ranges.emplace_back(std::min<double>(first, shards.of),
                               std::min<double>(last, shards.of));
  const int only = fields.whole("shard");
  if (only != 0 && shards.ranges.empty()) shards.ranges = {{only, only}};
  return shards;
}

Site parse_site(Fields& fields) {
  return {.host = fields.text("host"),
          .program = fields.text("program"),
          .simd = fields.text("simd"),
          .threads = fields.whole("threads"),
          .commit = fields.text_if_any("commit"),
          .processor = fields.text_if_any("processor"),
          .compiler = fields.text_if_any("compiler"),
          .gpu = fields.text_if_any("gpu"),
          .gpu_id = fields.text_if_any("gpu_id")};
}

Method method_named(const std::string& name) {
  if (name.empty()) return Method::kUnstated;
  return name == "audit" ? Method::kAudit : Method::kCount;
}

}  // namespace

std::string seal(std::string object, Checksum start) {
  object.pop_back();
  return object + seal_for(checksum_of(object, start)) + '\n';
}

std::optional<Checksum> verified_checksum(std::string_view line, Checksum start) {
  if (line.size() <= kSealLength) return std::nullopt;
  const Checksum checksum = checksum_of(line.substr(0, line.size() - kSealLength), start);
  return line.ends_with(seal_for(checksum)) ? std::optional(checksum) : std::nullopt;
}

std::string to_json(const Header& header) {
  Json object{{"format", kFormatName},
              {"format_version", kFormat},
              {"n", header.scheme.problem.size()},
              {"plan", header.scheme.plan},
              {"plan_version", header.scheme.plan_version},
              {"divisor", header.scheme.divisor},
              {"pieces", header.scheme.pieces},
              {"run", header.run},
              {"file", header.file},
              {"started", header.started},
              {"shard", header.shards.first()},
              {"shards", header.shards.of},
              {"host", header.site.host},
              {"program", header.site.program},
              {"simd", header.site.simd},
              {"threads", header.site.threads},
              {"processor", header.site.processor},
              {"compiler", header.site.compiler},
              {"fingerprint", header.scheme.fingerprint},
              {"commit", header.site.commit.empty() ? Json() : Json(header.site.commit)},
              {"method", header.method == Method::kAudit ? "audit" : "count"}};
  if (!header.shards.ranges.empty()) object["shard_ranges"] = header.shards.ranges;
  if (!header.site.gpu.empty()) {
    object["gpu"] = header.site.gpu;
    object["gpu_id"] = header.site.gpu_id;
  }
  if (!header.after_failures.empty()) object["after_failures"] = header.after_failures;
  if (const auto& ask = header.ask) {
    object["asked"] = {{"sizes", ask->sizes},         {"several", ask->several},
                       {"prefix", ask->prefix},       {"board", ask->board},
                       {"by_prefix", ask->by_prefix}, {"unique", ask->unique},
                       {"output", ask->format},       {"engine", ask->engine}};
    if (ask->confirm) object["asked"]["confirm"] = true;
  }
  if (!header.seed.empty()) {
    object["seed"] = header.seed;
    object["narrowed"] = header.narrowed;
  }
  if (header.receipts) object["receipts"] = *header.receipts;
  object["board"] = header.scheme.problem.text();
  return text_of(object);
}

std::string to_json(const Receipt& receipt) {
  Json object;
  if (receipt.against) {  // first, so that even a cut line shows that it was a finding
    object["against"] = receipt.against->file;
    object["against_host"] = receipt.against->host;
    object["against_value"] = to_string(receipt.against->value);
  }
  object["piece"] = receipt.piece;
  object["value"] = to_string(receipt.value);
  object["cpu"] = to_microseconds(receipt.cpu_seconds);
  object["elapsed"] = to_microseconds(receipt.elapsed);
  if (receipt.gpu_seconds > 0) object["gpu"] = to_microseconds(receipt.gpu_seconds);
  return text_of(object);
}

std::string to_json(const Discard& discard) {
  Json object{{"discard", discard.file},
              {"first", discard.first},
              {"last", discard.last},
              {"lines", discard.lines}};
  if (!discard.fingerprint.empty()) object["fingerprint"] = discard.fingerprint;
  if (discard.of_audit) object["audit"] = true;
  if (discard.is_failed_self_test()) {
    object["host"] = discard.failed_gpu.host;
    object["gpu"] = discard.failed_gpu.gpu;
    object["gpu_id"] = discard.failed_gpu.gpu_id;
  }
  return text_of(object);
}

std::optional<Header> parse_header(std::string_view line) {
  Fields fields(line);
  if (fields.text("format") != kFormatName) return std::nullopt;
  const int format = fields.whole("format_version");
  if (!fields.good()) return std::nullopt;
  if (format < 1 || format > kFormat) return Header{.unknown_format = format};

  const std::string board = format > 1 ? fields.text("board") : "";
  const auto problem = Problem::from_text(board, fields.whole("n", kLargestBoard));
  if (!problem) return std::nullopt;
  Header header{.scheme = parse_scheme(*problem, fields),
                .run = fields.text("run"),
                .file = fields.text("file"),
                .started = fields.text("started"),
                .shards = parse_shards(fields),
                .site = parse_site(fields),
                .method = method_named(fields.text_if_any("method")),
                .after_failures = fields.texts_if_any("after_failures"),
                .seed = fields.text_if_any("seed"),
                .narrowed = fields.is_set("narrowed")};
  if (fields.has("asked")) header.ask = parse_ask(fields.object("asked"));
  if (fields.has("receipts")) header.receipts = fields.whole("receipts");
  return fields.good() ? std::optional(header) : std::nullopt;
}

std::optional<Receipt> parse_receipt(std::string_view line) {
  Fields fields(line);
  Receipt receipt{static_cast<PieceId>(fields.whole("piece")), fields.count("value"),
                  fields.seconds("cpu"), fields.seconds("elapsed")};
  if (fields.has("gpu")) receipt.gpu_seconds = fields.seconds("gpu");
  if (const std::string file = fields.text_if_any("against"); !file.empty())
    receipt.against = {file, fields.text("against_host"), fields.count("against_value")};
  return fields.good() ? std::optional(receipt) : std::nullopt;
}

std::optional<Discard> parse_discard(std::string_view line) {
  Fields fields(line);
  Discard discard{fields.text("discard"), static_cast<PieceId>(fields.whole("first")),
                  static_cast<PieceId>(fields.whole("last")), fields.text_if_any("fingerprint")};
  discard.of_audit = fields.is_set("audit");
  discard.failed_gpu = {.host = fields.text_if_any("host"),
                        .gpu = fields.text_if_any("gpu"),
                        .gpu_id = fields.text_if_any("gpu_id")};
  if (fields.has("lines")) discard.lines = fields.whole("lines");
  return fields.good() ? std::optional(discard) : std::nullopt;
}

std::string to_json(const Heartbeat& beat) {
  Json claims = Json::array();
  for (const Claim& claim : beat.claims) claims.push_back({claim.first, claim.last, claim.time});
  return text_of({{"file", beat.file},
                  {"time", beat.time},
                  {"process", beat.process},
                  {"claims", claims},
                  {"elapsed", beat.elapsed},
                  {"rate", beat.rate}});
}

std::optional<Heartbeat> parse_heartbeat(std::string_view line) {
  Fields fields(line);
  Heartbeat beat{fields.text("file"), fields.seconds("time"), fields.whole("process")};
  for (const auto [first, last, time] : fields.rows_if_any<3>("claims"))
    beat.claims.push_back({static_cast<PieceId>(first), static_cast<PieceId>(last), time});
  if (fields.has("rate")) beat.rate = fields.seconds("rate");
  beat.elapsed = fields.seconds("elapsed");
  return fields.good() ? std::optional(beat) : std::nullopt;
}

}  // namespace nqueens::checkpoint
