// Solutions up to rotation and reflection.
//
// By Burnside's lemma the number of classes is the mean, over the eight symmetries, of the number
// of solutions that each leaves unchanged. No reflection leaves one unchanged from N=2 up, so
//
//     8 * classes = all + (unchanged by a half turn) + 2 * (unchanged by a quarter turn).
#pragma once

#include <vector>

#include "core/basics/count.hpp"
#include "core/basics/stop.hpp"
#include "core/board/board.hpp"
#include "core/board/problem.hpp"

namespace nqueens {

/// Whether a solution is lexicographically the least of its eight images.
bool is_least_image(const Placement& queens, int n);

/// The order of the rotation.
enum class Turn { kHalf = 2, kQuarter = 4 };

bool is_invariant(const Placement& queens, int n, Turn turn);

/// Independent boards whose `count_invariant` add up to the solutions that a turn leaves unchanged.
std::vector<Board> invariant_subtasks(const Problem& problem, Turn turn);

/// The solutions that a turn leaves unchanged, of a board whose queens it leaves unchanged.
Count count_invariant(const Board& board, Turn turn, const Stop& stop = {});

Count count_classes(int n, Count all, Count half_turn, Count quarter_turn);

}  // namespace nqueens
