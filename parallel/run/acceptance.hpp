// The one function that accepts a total. Every total that any command or library gives has been
// through it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/board/symmetry.hpp"
#include "core/engines/table.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

/// What a total is the number of.
struct Counted {
  Problem problem;
  bool unique = false;         ///< classes of solutions
  std::optional<Turn> turn{};  ///< only the solutions that this turn leaves unchanged
};

/// What one computation of a total has added up to.
struct Sum {
  Count weighted;
  unsigned divisor = 1;
  std::string whose = "this count";  ///< for messages
  const Engine* engine = nullptr;    ///< set if it is the sum of a checkpoint's pieces
  bool is_repeated = false;          ///< whether each of those has been computed twice
};

/// A total has failed a check.
class WrongTotal : public CheckFailed {
 public:
  WrongTotal(const std::string& why, const Problem& problem, std::vector<Sum> suspects)
      : CheckFailed(why), problem(problem), suspects(std::move(suspects)) {}

  Problem problem;
  std::vector<Sum> suspects;               ///< the sums that may hold the fault; never empty
  std::vector<std::string> checkpoints{};  ///< those that hold their pieces, if any do
};

/// To check a symmetric board's congruence takes a search, of under 1% of its count. From N=23 that
/// is too long to repeat at every reading, so a quick check tests only the total's parity there.
enum class Rigour { kQuick, kThorough };

/// Returns the total that the sums give. Throws WrongTotal unless each is a multiple of its
/// divisor, they all agree, they match any published term, and they meet Burnside's congruence.
Count accept_total(const Counted& counted, std::span<const Sum> sums, const Resources& resources,
                   Rigour rigour = Rigour::kThorough);

inline Count accept_total(const Counted& counted, const Sum& sum, const Resources& resources,
                          Rigour rigour = Rigour::kThorough) {
  return accept_total(counted, {&sum, 1}, resources, rigour);
}

/// Returns the modulus of the congruence that a thorough check tests, or 1 if there is none.
int congruence_modulus(const Problem& problem);

}  // namespace nqueens
