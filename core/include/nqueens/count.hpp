// An exact count, and the exception that ends a search before it has one.
#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <stdexcept>
#include <string>

namespace nqueens {

/// An unsigned 128-bit integer that can be printed.
class Count {
 public:
  __extension__ using Value = unsigned __int128;

  constexpr Count() = default;
  constexpr Count(Value value) : value_(value) {}  // NOLINT(google-explicit-constructor)

  [[nodiscard]] constexpr Value value() const { return value_; }

  constexpr Count& operator+=(Count other) {
    value_ += other.value_;
    return *this;
  }
  friend constexpr Count operator+(Count a, Count b) { return a += b; }
  friend constexpr bool operator==(Count, Count) = default;
  friend constexpr std::strong_ordering operator<=>(Count, Count) = default;

 private:
  Value value_ = 0;
};

/// The decimal digits.
std::string to_string(Count count);
std::ostream& operator<<(std::ostream& stream, Count count);

/// Thrown when a stop request ends a search.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("stopped") {}
};

/// Thrown when results that must agree do not.
class CheckFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace nqueens
