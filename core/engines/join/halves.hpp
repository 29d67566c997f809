// Lists the signatures of all the ways to fill one half of a board.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/basics/stop.hpp"
#include "core/engines/join/geometry.hpp"
#include "core/engines/join/split.hpp"
#include "core/lanes/buffer.hpp"
#include "core/lanes/simd.hpp"

namespace nqueens::join {

/// Halves whose row pattern ranks below the split's limit fill the buffer from the front, and those
/// that tie with it from the back.
class HalfList {
 public:
  explicit HalfList(std::size_t capacity) : buffer_(capacity) {}

  void clear() { below_ = tied_ = 0; }

  /// Makes room for `count` more signatures and returns it. Returns null if the list is full.
  Signature* extend(bool tied, std::size_t count) {
    if (size() + count > buffer_.capacity()) return nullptr;
    if (tied) {
      tied_ += count;
      return buffer_.data() + buffer_.capacity() - tied_;
    }
    Signature* const room = buffer_.data() + below_;
    below_ += count;
    return room;
  }

  [[nodiscard]] std::size_t size() const { return below_ + tied_; }
  [[nodiscard]] Halves halves() const {
    return {{buffer_.data(), below_}, {buffer_.data() + buffer_.capacity() - tied_, tied_}};
  }

 private:
  Buffer<Signature> buffer_;
  std::size_t below_ = 0;
  std::size_t tied_ = 0;
};

class HalfLister {
 public:
  virtual ~HalfLister() = default;

  /// Appends the halves that `board` allows; it is the split's board or a narrower one. Returns
  /// false if they do not fit.
  virtual bool append(const Split& split, const Board& board, HalfList& list, const Stop& stop) = 0;
};

/// A quadrant holds `quadrant_capacity` placements; larger ones are listed in parts.
std::unique_ptr<HalfLister> make_half_lister(Simd simd, const Geometry& geometry, Half half,
                                             std::size_t quadrant_capacity);

}  // namespace nqueens::join
