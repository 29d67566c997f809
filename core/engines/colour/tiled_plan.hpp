// What plans 1, 2 and 4 have in common: each of their units is one `Unit`, with a tile of outer
// rows. This class counts, recounts and sizes such units. Each plan says which units there are, and
// what their solutions weigh.
#pragma once

#include <optional>

#include "core/engines/colour/dealing.hpp"
#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// Returns the number of rows in the tile of a board of size n.
int tile_rows(int n);

class TiledPlan : public DealtPlan {
 public:
  /// Returns nothing for a unit that cannot hold a solution with any weight.
  [[nodiscard]] virtual std::optional<Unit> unit(UnitId id) const = 0;

  /// The size of its units' boards, with their padding.
  [[nodiscard]] int padded_size() const { return n_ + padding_; }

  /// Returns the buffers that a counter takes within so many bytes.
  [[nodiscard]] Capacity capacity_within(std::size_t bytes) const;

  [[nodiscard]] int size() const final { return n_; }
  [[nodiscard]] unsigned divisor() const final { return 1; }
  void describe(UnitId id, Digest& digest) const override;
  [[nodiscard]] Count recount(UnitId id, Simd simd, const Stop& stop) const final;
  [[nodiscard]] double recount_slowdown() const final;
  [[nodiscard]] std::size_t recount_bytes() const final;
  [[nodiscard]] Footprint footprint() const final;
  [[nodiscard]] std::unique_ptr<UnitCounter> counter(Simd simd, std::size_t bytes) const final;

 protected:
  TiledPlan(int n, int padding) : n_(n), padding_(padding) {}

 private:
  [[nodiscard]] Capacity capacity_at(double share) const;
  [[nodiscard]] std::size_t bytes_for(Capacity capacity) const;
  [[nodiscard]] double effort_of_unit(UnitId id) const final;
  [[nodiscard]] Frame frame() const final { return padded_size(); }
  [[nodiscard]] Schedule schedule(UnitId id) const final;

  int n_, padding_;
};

}  // namespace nqueens::colour
