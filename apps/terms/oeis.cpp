// The OEIS's own formats: the lines of `stripped`, and the internal format.
#include <regex>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {

bool gather_sequence(std::string_view text, std::size_t line, Sequences& sequences,
                     Collector& collector) {
  // A tag, a sequence's number, and an offset as in "A000170 0 1,1,0,0".
  static const std::regex start(
      R"((?:%([A-Za-z])\s+)?(A\d{6})?[\s:=]*(?:(\d\d?) +(?=\d+,))?[,;]?)");
  if (!text.starts_with('%') && !text.starts_with('A')) return false;
  if (sequences.size() > 2 && text[0] == 'A' && is_digits(text.substr(1, 6)) &&
      !text.starts_with(collector.sequence())) {
    return true;  // as are nearly all of the lines of `stripped`
  }
  std::cmatch part;
  std::regex_search(text.data(), text.data() + std::min<std::size_t>(text.size(), 40), part, start,
                    std::regex_constants::match_continuous);
  text.remove_prefix(part.length());
  const std::string tag = part[1],
                    number = part[2].matched ? part[2] : std::string(collector.sequence());
  if (tag.empty() && (!part[2].matched || !has_digit(text.substr(0, 1)))) return false;
  if (!contains("STUO", tag)) return part[2].matched;
  if (number != collector.sequence() && sequences.size() > 2 && !sequences.contains(number))
    return true;

  Sequence& sequence = sequences[number];
  if (tag == "O" || part[3].matched)
    sequence.first =
        size_in(tag == "O" ? std::string(text.substr(0, text.find_first_of(",;"))) : part.str(3));
  if (tag == "O") return true;
  const Row row = split_row(normalised(text), line, contains(text, ", ") ? 0 : ',');
  collector.spend(row.cells.size(), line);
  for (const std::string& cell : row.cells) sequence.items.push_back({cell, line});
  return true;
}

void read_sequences(const Sequences& sequences, Collector& collector) {
  const bool has_wanted = sequences.contains(std::string(collector.sequence()));
  for (const auto& [number, sequence] : sequences) {
    const std::vector<Item>& items = sequence.items;
    if (items.empty() || (has_wanted && number != collector.sequence())) continue;
    std::optional<int> first = has_wanted ? sequence.first : std::nullopt;
    // With no offset stated, the sequence's own is known by its first terms; older copies lack
    // a(0).
    if (has_wanted && !first && items.size() > 1 && items[0].text == "1")
      first = items[1].text == "0" || collector.unique() ? 1 : 0;
    if (collector.add_list(items, first)) continue;
    has_wanted ? collector.error(items[0].line, "cannot tell which n these terms start at")
               : collector.skip(items[0].line, "it is another sequence");
  }
}

}  // namespace nqueens::app::terms
