#include "apps/formats/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "apps/cli/log.hpp"
#include "apps/cli/remedies.hpp"
#include "apps/formats/counts.hpp"
#include "core/engines/reference/backtrack.hpp"
#include "core/text/strings.hpp"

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

/// Returns the option for the shards that lack pieces. The others may be in other folders, and need
/// not be done again.
std::string short_shards_option(const Report& report, bool is_bare) {
  const std::string shards = as_ranges(report.short_shards);
  const bool is_some = std::ssize(report.short_shards) < report.shards;
  if (is_some && split(shards, ',').size() <= Shards::kMostRanges)
    return fmt::format(" --shard {}/{}", shards, report.shards);
  // A bare count would keep to the shards that the folder's runs have had.
  return is_bare && report.shards != 0 ? " --shard 1/1" : "";
}

}  // namespace

std::string advice_on(const Unfinished& plan) {
  const Report& report = plan.report;
  std::string text =
      fmt::format("{} is unfinished: {} of {} {} pieces are done ({:.1f}%)", name_of(plan.problem),
                  report.pieces_done, report.pieces, plan.plan_name, 100 * plan.share_done);
  if (plan.has_void_record) text += ", since the record is void where work was discarded";
  if (plan.checkpoint.empty()) return text + "; make a new record from the checkpoint";

  // A board would make the line too long, so the command leaves it to the folder.
  const bool is_bare = !plan.problem.as_prefix();
  const std::string command =
      is_bare ? "nqueens count"
              : count_command(plan.problem) + " --engine " + plan.engine->versioned_name();
  return fmt::format("{}; to finish it, run: {} --checkpoint {}{}", text, command,
                     shell_word(plan.checkpoint), short_shards_option(report, is_bare));
}

void caution_if_long(const std::vector<int>& sizes, const Options& options) {
  constexpr double kLongSeconds = 600;
  double seconds = 0;
  for (const int n : sizes) seconds += forecast_seconds(n, options);
  if (seconds <= kLongSeconds) return;
  log::notice(
      "this will take over ten minutes, and a stop would lose it all; count with --checkpoint DIR "
      "to save the work as it goes");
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
