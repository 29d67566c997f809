#include "apps/formats/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/text.hpp"

namespace nqueens::app {
namespace {

std::vector<std::pair<std::string, Count>> values_of(const Row& row) {
  auto values = row.computed;
  if (row.published)
    values.emplace_back(row.published->in_oeis ? "the OEIS" : row.published->source,
                        row.published->value);
  if (row.file) values.emplace_back("the file", *row.file);
  return values;
}

std::optional<Count> published_value(const Row& row) {
  return row.published ? std::optional(row.published->value) : std::nullopt;
}

std::string cell(const std::optional<Count>& value) { return value ? to_string(*value) : "-"; }

std::string as_json(const Row& row) {
  const auto or_null = [](const std::optional<Count>& value) {
    return value ? Json(to_string(*value)) : Json();
  };
  Json computed = Json::object();
  for (const auto& [engine, count] : row.computed) computed[engine] = to_string(count);
  return Json{{"n", row.n},
              {"computed", computed},
              {"published", or_null(published_value(row))},
              {"file", or_null(row.file)},
              {"verdict", row.verdict()},
              {"column", app::or_null(row.column)},
              {"sampled_interval",
               row.sampled ? Json::array({row.sampled->low, row.sampled->high}) : Json()},
              {"source", row.published ? Json(row.published->source) : Json()}}
      .dump();
}

std::string explained_verdict(const Row& row, bool against_file) {
  const std::string_view verdict = row.verdict();
  if (verdict == "impossible") return "IMPOSSIBLE (it breaks Burnside's congruence)";
  if (row.sampled && verdict != "mismatch") {
    return fmt::format("{} (not counted: a sample puts it from {:.6g} to {:.6g}, at 99.9%)",
                       verdict, row.sampled->low, row.sampled->high);
  }
  if (verdict == "open") return "open (the file has no value)";
  if (verdict == "unchecked") return "unchecked (no published term, and nothing to compare)";
  if (verdict == "unpublished") return "unpublished (computed and agreeing; no published term)";
  std::string word = verdict == "ok" ? "ok" : "MISMATCH";
  if (against_file) word += row.computed.empty() ? " (table only)" : " (computed)";
  if (row.published && !row.published->in_oeis)
    word.append(" against ").append(row.published->source);
  return word;
}

}  // namespace

std::optional<std::string> Row::mismatch() const {
  const auto values = values_of(*this);
  for (const auto& [name, value] : values) {
    const auto& [first_name, first] = values.front();
    if (value == first) continue;
    const Count difference = std::max(first, value).value() - std::min(first, value).value();
    return fmt::format("mismatch at n={}: {} has {} but {} has {}, a difference of {}", n,
                       first_name, to_string(first), name, to_string(value), to_string(difference));
  }
  return std::nullopt;
}

std::optional<std::string> Row::fault() const {
  if (verdict() == "implausible")
    return fmt::format("the value for n={} is outside the interval of the sample", n);
  if (verdict() != "impossible") return mismatch();
  return fmt::format(
      "the value for n={} is impossible: with A032522 and twice A033148 it must add up to a "
      "multiple of 8",
      n);
}

std::string_view Row::verdict() const {
  if (mismatch()) return "mismatch";
  if (impossible) return "impossible";
  if (const auto values = values_of(*this); sampled && !values.empty()) {
    const double value = to_double(values.front().second);
    return value >= sampled->low && value <= sampled->high ? "plausible" : "implausible";
  }
  if (open) return "open";
  if (values_of(*this).size() < 2) return "unchecked";
  return published ? "ok" : "unpublished";
}

VerdictPrinter::VerdictPrinter(const Arguments& arguments, bool has_file,
                               std::vector<std::string> engines, const std::map<int, Row>& rows,
                               int largest_computed, Output& output)
    : arguments_(arguments), has_file_(has_file), engines_(std::move(engines)), output_(output) {
  if (arguments.format == "json") return;
  std::size_t known = 0, computed = 0;
  for (const auto& [n, row] : rows) {
    known = std::max({known, cell(published_value(row)).size(), cell(row.file).size()});
    if (n <= largest_computed) computed = known;
  }
  std::vector<std::string> names{"n"};
  names.insert(names.end(), engines_.begin(), engines_.end());
  names.emplace_back(arguments.options.unique ? "OEIS A002562" : "OEIS A000170");
  if (has_file) names.emplace_back("file");
  widths_ = {2};
  for (std::size_t i = 1; i < names.size(); ++i) {
    widths_.push_back(std::max(names[i].size(), i <= engines_.size() ? computed : known));
  }
  print_cells(names, "verdict");
}

void VerdictPrinter::print(const Row& row) {
  if (arguments_.format == "json") return output_.print(as_json(row));
  std::vector<std::string> cells{std::to_string(row.n)};
  for (const std::string& engine : engines_) {
    const auto found =
        std::ranges::find(row.computed, engine, &std::pair<std::string, Count>::first);
    cells.push_back(found != row.computed.end() ? to_string(found->second) : "-");
  }
  cells.push_back(cell(published_value(row)));
  if (has_file_) cells.push_back(row.open ? "?" : cell(row.file));
  print_cells(cells, explained_verdict(row, has_file_));
}

void VerdictPrinter::print_cells(const std::vector<std::string>& cells, std::string_view verdict) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    line += fmt::format("{:>{}}  ", cells[i], widths_[i]);
  }
  output_.print(line.append(verdict));
}

}  // namespace nqueens::app
