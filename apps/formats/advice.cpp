#include "apps/formats/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "apps/formats/counts.hpp"
#include "core/engines/reference/backtrack.hpp"
#include "core/text/strings.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens::app {
namespace {

std::optional<std::string> caution_on_prefixes(int n, int rows,
                                               const std::set<std::vector<int>>& finished) {
  constexpr double kMostPlacements = 1e8;  // more would take long to go through, or to count
  if (std::pow(n, rows) > kMostPlacements) return std::nullopt;
  std::size_t all = 0, mirrored = 0;
  reference::for_each_placement(n, rows, [&](const Placement&) { ++all; });
  for (std::vector<int> image : finished) {
    for (int& column : image) column = n + 1 - column;
    mirrored += finished.contains(image) ? 0 : 1;
  }
  if (finished.size() >= all) return std::nullopt;
  return fmt::format(
      "of the {} prefixes of {} row(s) at N={}, {} are finished here, {} are their mirror images, "
      "and {} are absent or unfinished; count --by-prefix {} prints them all",
      all, rows, n, finished.size(), mirrored, all - std::min(all, finished.size() + mirrored),
      rows);
}

}  // namespace

std::string count_command(const Report& report) {
  const auto prefix = prefix_of(report);
  if (!prefix) return fmt::format("echo '{}' | tr / '\\n' | nqueens count --board -", report.board);
  return fmt::format("nqueens count {}{}{}", report.n, prefix->empty() ? "" : " --prefix ",
                     fmt::join(*prefix, ","));
}

std::string advice_on(const checkpoint::Evidence& evidence, const checkpoint::Account& account) {
  const Report report = summarise(evidence, account);
  const std::string plan = evidence.plan_name(account);
  std::string text = fmt::format("{} is unfinished: {} of {} {} pieces are done ({}%)",
                                 name_of(report), report.pieces_done, report.pieces, plan,
                                 100 * report.pieces_done / report.pieces);
  const auto is_record = [](const auto& one) {
    return one.second.method() == checkpoint::Method::kRecord;
  };
  if (std::ranges::any_of(account.sources, is_record))
    text += ", since the record has values that were discarded";
  // The folder has the board, which would make the line too long.
  text +=
      fmt::format("; to finish it, run: {} --checkpoint {}",
                  prefix_of(report) ? count_command(report) + " --engine " + plan : "nqueens count",
                  shell_word(folder_of_work(account)));
  // The other shards may be in other folders, and need not be done again.
  const std::string shards = as_ranges(report.short_shards);
  if (std::ssize(report.short_shards) < report.shards &&
      split(shards, ',').size() <= checkpoint::Shards::kMostRanges)
    text += fmt::format(" --shard {}/{}", shards, report.shards);
  return text;
}

std::vector<std::string> cautions_on(const std::vector<Report>& reports, bool bare_number) {
  std::vector<std::string> cautions;
  std::map<std::pair<int, int>, std::set<std::vector<int>>> finished;  // by size and rows
  for (const Report& report : reports) {
    if (!report.count || report.board.empty()) continue;
    if (bare_number)
      cautions.push_back(
          fmt::format("this is the count of {}, and not Q({})", name_of(report), report.n));
    if (const auto prefix = prefix_of(report)) finished[{report.n, prefix->size()}].insert(*prefix);
  }
  for (const auto& [shape, prefixes] : finished) {
    if (prefixes.size() < 2 && !bare_number) continue;
    if (auto caution = caution_on_prefixes(shape.first, shape.second, prefixes))
      cautions.push_back(std::move(*caution));
  }
  return cautions;
}

}  // namespace nqueens::app
