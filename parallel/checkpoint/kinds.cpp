#include "parallel/checkpoint/kinds.hpp"

#include <istream>

#include "core/text/line_reader.hpp"
#include "parallel/checkpoint/unpacked.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr std::string_view kPackers = " gz xz bz2 zst lz4 zip 7z ";

bool is_added_ending(std::string_view ending) {
  return is_among(ending, kPackers) || ending == "bak" || is_digits(ending);
}

}  // namespace

Kind kind_by_first_line(std::string_view line) {
  if (line.starts_with(R"({"discard")")) return Kind::kDiscard;
  if (!line.starts_with('{') || !contains(line, R"(nqueens-checkpoint")")) return Kind::kStranger;
  const std::string compact = replaced(std::string(line), " ", "");
  return contains(compact, R"("method":"audit")") ? Kind::kAudit : Kind::kWork;
}

Kind kind_by_name(const std::filesystem::path& path) {
  const std::string name = lowercase(path.filename().string());
  if (name.starts_with("._")) return Kind::kStranger;  // macOS keeps a file's attributes there
  std::vector<std::string_view> parts = split(trimmed(name, "~"), '.');
  while (parts.size() > 1 && is_added_ending(parts.back())) parts.pop_back();
  const bool is_jsonl = parts.size() > 1 && parts.back() == "jsonl";
  if (is_jsonl) parts.pop_back();
  if (parts.size() > 1 && parts.back() == "audit") return Kind::kAudit;
  if (parts.size() > 1 && parts.back() == "discard") return Kind::kDiscard;
  return is_jsonl ? Kind::kWork : Kind::kStranger;
}

Kind kind_of_file(const std::filesystem::path& path) try {
  Unpacked file(path);
  std::istream stream(&file);
  LineReader lines(stream, path.string(), /*most_mebibytes=*/2);
  const Kind kind = kind_by_first_line(lines.next().value_or(""));
  // An audit of release 1.1 does not say that it is one.
  return kind == Kind::kWork && kind_by_name(path) == Kind::kAudit ? Kind::kAudit : kind;
} catch (const Unreadable&) {
  return kind_by_name(path);
} catch (const std::system_error&) {
  return kind_by_name(path);
}

bool is_named_as_packed(const std::filesystem::path& path) {
  const std::string ending = lowercase(path.extension().string());
  return is_among(trimmed(ending, "."), kPackers);
}

}  // namespace nqueens::checkpoint
