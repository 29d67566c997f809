// Gathers the terms that the readers of the several formats find.
#pragma once

#include <nqueens/count.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens::app::terms {

/// No table of these sequences comes near this, and it bounds the memory that a file can take.
inline constexpr int kMostTerms = 10'000;

struct Term {
  std::optional<Count> value;  ///< absent if the file marks it as unknown
  std::size_t line = 0;
};

struct Reading {
  std::map<int, Term> terms;  ///< by n
  std::vector<std::string> warnings;
};

class Collector {
 public:
  Collector(std::string name, bool unique) : name_(std::move(name)), unique_(unique) {}

  [[nodiscard]] bool unique() const { return unique_; }

  /// The OEIS number of the sequence that is wanted, or of the other one.
  [[nodiscard]] std::string_view sequence(bool wanted = true) const {
    return unique_ == wanted ? "A002562" : "A000170";
  }

  /// Parses a count, as spreadsheets and people write them.
  [[nodiscard]] Term term(std::string_view text, std::size_t line) const;

  void add(std::string_view size, std::string_view count, std::size_t line);

  /// Consecutive terms from n = `first`. Without that, the start is taken from what they match.
  void add_list(const std::vector<Term>& terms, std::optional<int> first);

  /// Notes a line that is passed over. Only the first for each reason is reported.
  void skip(std::size_t line, const std::string& reason);

  /// Skips a row that counts a prefix or the other sequence, and says whether it did.
  bool skips(std::size_t line, bool has_prefix, bool counts_classes);

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const;

  Reading finish();

 private:
  void add(int n, const Term& term);
  [[nodiscard]] int infer_first(const std::vector<Term>& terms) const;
  void check_sequence() const;

  std::string name_;
  bool unique_;
  Reading reading_;
  std::map<std::string, std::size_t> skipped_;
};

}  // namespace nqueens::app::terms
