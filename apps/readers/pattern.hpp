// Finds a pattern such as "N={n}: {count}" in a text.
#pragma once

#include <vector>

#include "apps/readers/words.hpp"

namespace nqueens::app::readers {

class Pattern {
 public:
  /// A place that has the pattern's words. One of its two fields may be no whole number.
  struct Match {
    std::size_t begin, end;
    Text size, count;
  };

  /// Throws std::invalid_argument.
  explicit Pattern(Text pattern);

  /// Returns the matches that begin from `from` and before `until`, in order. A match may run on to
  /// later lines of the text.
  std::vector<Match> matches(Text text, std::size_t from, std::size_t until);

 private:
  enum class Kind { kLiteral, kBlank, kAnything, kSize, kCount };
  struct Part {
    Kind kind;
    char literal = 0;
  };

  /// A lenient search lets any text stand in a field.
  struct Search {
    Text text;
    bool is_lenient;
    Match match{};
  };

  [[nodiscard]] char literal_at(std::size_t part) const;
  [[nodiscard]] bool is_field(std::size_t part) const;
  [[nodiscard]] bool may_begin(Text text, std::size_t at) const;
  std::optional<Match> first_match(Search search, std::size_t from, std::size_t until);
  bool match_rest(Search& search, std::size_t part, std::size_t at);
  bool match_blank(Search& search, std::size_t part, std::size_t at);
  bool match_field(Search& search, std::size_t part, std::size_t at);
  [[nodiscard]] std::size_t whole_field_at(Text text, std::size_t part, std::size_t at) const;

  std::vector<Part> parts_;
  std::size_t steps_left_ = 100'000'000;  ///< it grows with the text
};

/// Returns the pattern that finds two of a line's numbers again. It runs from the word before the
/// first of them to the second.
std::string pattern_for(Text line, Text size, Text count);

}  // namespace nqueens::app::readers
