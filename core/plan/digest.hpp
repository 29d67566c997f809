// A hash of the numbers that define a plan. It guards against mistakes, not against forgery.
// Checkpoints store its values, so it never changes.
#pragma once

#include <cstdint>
#include <string>

#include "core/board/board.hpp"

namespace nqueens {

class Digest {
 public:
  void add(std::uint64_t value) { state_ = (state_ ^ value) * 0x100000001B3 + (state_ >> 29); }
  void add(const Board& board) {
    for (int row = 0; row < board.size(); ++row) add(board.allowed(row));
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

/// Returns all sixteen hexadecimal digits of a value, in lower case.
inline std::string hex_digits(std::uint64_t value) {
  std::string digits(16, '0');
  for (int i = 0; i < 16; ++i) digits[15 - i] = "0123456789abcdef"[value >> 4 * i & 15];
  return digits;
}

}  // namespace nqueens
