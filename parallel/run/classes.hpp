// From a total to the number of classes, by searching for the solutions that a turn leaves
// unchanged.
#pragma once

#include <nqueens/nqueens.hpp>

#include "core/board/symmetry.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

struct Searched {
  Count count;
  double cpu_seconds = 0;
};

Searched count_invariant(const Problem& problem, const Resources& resources, Turn turn);

/// Burnside's congruence: a total, and the solutions that each rotation of its board leaves
/// unchanged, add up to a multiple of the number of the board's symmetries. The empty board's terms
/// are published. Another's are searched for, which takes under 1% of its count. From N=23 that is
/// too long to repeat at every reading, so unless it is `thorough` it checks only the parity there.
///
/// Throws CheckFailed, or returns the modulus that it has checked: 1 if there is none.
int check_symmetry(const Problem& problem, Count total, const Resources& resources, bool thorough);

/// Throws CheckFailed if a term is published for the problem, and differs. `whose` names the total.
void check_published(const Problem& problem, bool unique, Count total, const std::string& whose);

/// If a report of the empty board has a total, replaces it by the classes and adds the time taken.
void turn_into_classes(Report& report, const Resources& resources);

}  // namespace nqueens
