#include "apps/formats/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "apps/cli/text.hpp"

namespace nqueens::app {
namespace {

using Named = std::pair<std::string, Count>;

/// Returns the row's values, with the surest first.
std::vector<Named> values_of(const Row& row) {
  std::vector<Named> values = row.computed;
  if (const auto& term = row.published)
    values.emplace_back(term->in_oeis ? "the OEIS" : term->source, term->value);
  if (values.empty() && row.earlier) values.emplace_back("an earlier line", *row.earlier);
  if (row.file && row.file->value) values.emplace_back("the file", *row.file->value);
  return values;
}

/// Returns the value that a program has if it keeps only so many bits, with or without a sign.
std::array<std::string, 2> wrapped(Count count, int bits) {
  const Count::Value range = Count::Value{1} << bits;
  const Count::Value low = count.value() % range;
  return {to_string(low), low < range / 2 ? to_string(low) : "-" + to_string(range - low)};
}

/// Names the usual mistake that gives this wrong count, if there is one.
std::string likely_cause(const Row& row, const std::string& wrong) {
  if (!row.published || wrong == to_string(row.published->value)) return "";
  for (const int bits : {32, 64}) {
    if (std::ranges::count(wrapped(row.published->value, bits), wrong) > 0)
      return fmt::format("; that is the right count wrapped to {} bits", bits);
  }
  const auto is_term = [&](int n, bool unique) {
    const auto term = published_term(n, unique);
    return term && to_string(term->value) == wrong;
  };
  if (is_term(row.n, !row.unique)) {
    return row.unique ? "; that is the number of all solutions, so leave out --unique"
                      : "; that is the number of classes, which --unique checks";
  }
  // The smallest terms are too common to mean anything.
  for (int n = 4; n <= kMaxSize; ++n) {
    if (is_term(n, row.unique)) return fmt::format("; that is the count of n={}", n);
  }
  return "";
}

std::optional<std::string> mismatch_in(const Row& row) {
  if (row.file && !row.file->fault.empty() && !row.file->is_unclear) {
    return fmt::format("mismatch at n={}: on line {}, {}{}", row.n, row.file->line, row.file->fault,
                       likely_cause(row, row.file->written));
  }
  const std::vector<Named> values = values_of(row);
  for (const auto& [name, value] : values) {
    const auto& [first_name, first] = values.front();
    if (value == first) continue;
    const Count difference = std::max(first, value).value() - std::min(first, value).value();
    const bool is_files = name == "the file" && row.file;
    return fmt::format("mismatch at n={}: {} has {} but {} has {}{}, a difference of {}{}", row.n,
                       first_name, to_string(first), name, to_string(value),
                       is_files ? fmt::format(" on line {}", row.file->line) : "",
                       to_string(difference), likely_cause(row, to_string(value)));
  }
  return std::nullopt;
}

/// Says why one of the row's values cannot be right, even though nothing contradicts it.
std::optional<std::string> impossibility_in(const Row& row) {
  for (const auto& [name, value] : values_of(row)) {
    if (row.n >= 4 && value == 0) return "every board from N=4 has a solution";
    if (!row.unique && meets_congruence(row.n, value) == false)
      return "it breaks Burnside's congruence";
  }
  return std::nullopt;
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 9> kNames{"ok",         "mismatch",  "impossible",
                                                   "unreadable", "open",      "unpublished",
                                                   "unchecked",  "plausible", "implausible"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string published_cell(const Row& row) {
  return row.published ? to_string(row.published->value) : "-";
}

std::string file_cell(const Row& row) {
  constexpr std::size_t kWidest = 40;
  if (!row.file) return "-";
  if (row.file->value) return to_string(*row.file->value);
  return printable(row.file->written.substr(0, kWidest));
}

std::string as_json(const Row& row) {
  Json computed = Json::object();
  for (const auto& [engine, count] : row.computed) computed[engine] = to_string(count);
  const auto& sampled = row.sampled;
  Json object{{"n", row.n},
              {"computed", computed},
              {"published", row.published ? Json(published_cell(row)) : Json()},
              {"file", row.file && row.file->value ? Json(file_cell(row)) : Json()},
              {"verdict", name_of(row.verdict())},
              {"column", row.file ? Json(row.file->column) : Json()},
              {"sampled_interval", sampled ? Json::array({sampled->low, sampled->high}) : Json()},
              {"source", row.published ? Json(row.published->source) : Json()}};
  if (row.file) {
    object["line"] = row.file->line;
    object["written"] = row.file->written;
  }
  return json_text(object);
}

std::string explained_verdict(const Row& row, bool against_file) {
  const Verdict verdict = row.verdict();
  switch (verdict) {
    case Verdict::kImpossible:
      return "IMPOSSIBLE (" + impossibility_in(row).value_or("") + ")";
    case Verdict::kUnreadable:
      return "UNREADABLE (the file does not give every digit)";
    case Verdict::kOpen:
      return "open (the file has no value)";
    case Verdict::kUnchecked:
      return "unchecked (no published term, and nothing to compare)";
    case Verdict::kUnpublished:
      return "unpublished (computed and agreeing; no published term)";
    default:
      break;
  }
  if (row.sampled && verdict != Verdict::kMismatch) {
    return fmt::format("{} (not counted: a sample puts it from {:.6g} to {:.6g}, at 99.9%)",
                       name_of(verdict), row.sampled->low, row.sampled->high);
  }
  std::string text = verdict == Verdict::kOk ? "ok" : "MISMATCH";
  if (against_file) text += row.computed.empty() ? " (table only)" : " (computed)";
  if (row.published && !row.published->in_oeis)
    text.append(" against ").append(row.published->source);
  return text;
}

}  // namespace

Verdict Row::verdict() const {
  if (mismatch_in(*this)) return Verdict::kMismatch;
  if (impossibility_in(*this)) return Verdict::kImpossible;
  if (file && file->is_unclear) return Verdict::kUnreadable;
  const std::vector<Named> values = values_of(*this);
  if (sampled && !values.empty()) {
    const double value = to_double(values.front().second);
    const bool is_inside = value >= sampled->low && value <= sampled->high;
    return is_inside ? Verdict::kPlausible : Verdict::kImplausible;
  }
  if (file && !file->value) return Verdict::kOpen;
  if (values.size() < 2) return Verdict::kUnchecked;
  return published ? Verdict::kOk : Verdict::kUnpublished;
}

std::optional<std::string> Row::fault() const {
  switch (verdict()) {
    case Verdict::kMismatch:
      return mismatch_in(*this);
    case Verdict::kImpossible:
      return fmt::format("the value for n={} is impossible: {}", n,
                         impossibility_in(*this).value_or(""));
    case Verdict::kUnreadable:
      return fmt::format("line {}: {}", file.value().line, file.value().fault);
    case Verdict::kImplausible:
      return fmt::format("the value for n={} is outside the interval of the sample", n);
    default:
      return std::nullopt;
  }
}

VerdictPrinter::VerdictPrinter(const Arguments& arguments, bool has_file,
                               std::vector<std::string> engines, const std::vector<Row>& rows,
                               int largest_computed, Output& output)
    : arguments_(arguments), has_file_(has_file), engines_(std::move(engines)), output_(output) {
  if (arguments.format == "json") return;
  std::size_t widest = 0;
  std::size_t widest_computed = 0;
  for (const Row& row : rows) {
    widest = std::max({widest, published_cell(row).size(), file_cell(row).size()});
    if (row.n <= largest_computed) widest_computed = widest;
  }
  std::vector<std::string> names{"n"};
  names.insert(names.end(), engines_.begin(), engines_.end());
  names.emplace_back(arguments.options.unique ? "OEIS A002562" : "OEIS A000170");
  if (has_file) names.emplace_back("file");
  widths_ = {2};
  for (std::size_t i = 1; i < names.size(); ++i)
    widths_.push_back(std::max(names[i].size(), i <= engines_.size() ? widest_computed : widest));
  print_cells(names, "verdict");
}

void VerdictPrinter::print(const Row& row) {
  if (arguments_.format == "json") return output_.print(as_json(row));
  std::vector<std::string> cells{std::to_string(row.n)};
  for (const std::string& engine : engines_) {
    const auto found = std::ranges::find(row.computed, engine, &Named::first);
    cells.push_back(found != row.computed.end() ? to_string(found->second) : "-");
  }
  cells.push_back(published_cell(row));
  if (has_file_) cells.push_back(file_cell(row));
  print_cells(cells, explained_verdict(row, has_file_));
}

void VerdictPrinter::print_cells(const std::vector<std::string>& cells, std::string_view verdict) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i)
    line += fmt::format("{:>{}}  ", cells[i], widths_[i]);
  output_.print(line.append(verdict));
}

}  // namespace nqueens::app
