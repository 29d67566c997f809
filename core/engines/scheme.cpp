#include "core/engines/scheme.hpp"

#include <algorithm>
#include <tuple>

namespace nqueens {

std::string Scheme::fingerprint() const {
  constexpr std::uint64_t kPieces = 61, kUnitsEach = 5;
  Digest digest;
  digest.add(problem.board());
  for (const UnitId number : {plan->units(), plan->units_per_piece(), UnitId{plan->divisor()}})
    digest.add(number);
  const std::uint64_t pieces = std::min<std::uint64_t>(kPieces, plan->pieces());
  for (std::uint64_t i = 0; i < pieces; ++i) {
    const auto piece = static_cast<PieceId>(i * plan->pieces() / pieces);
    const UnitId first = plan->first_unit(piece), units = plan->first_unit(piece + 1) - first;
    // Each piece starts at another unit, so that no place in a piece goes unseen.
    const UnitId described = std::min(kUnitsEach, units);
    for (UnitId k = 0; k < described; ++k)
      plan->describe(first + (i + k * units / described) % units, digest);
  }
  return hex_digits(digest.value());
}

SchemeId Scheme::id() const {
  return {problem,
          std::string(engine->name),
          engine->plan_version,
          plan->divisor(),
          plan->pieces(),
          fingerprint()};
}

bool agree(const SchemeId& a, const SchemeId& b) {
  const auto stated = [](const SchemeId& id) {
    return std::tie(id.problem, id.plan, id.plan_version, id.divisor);
  };
  const bool pieces_agree = a.pieces == 0 || b.pieces == 0 || a.pieces == b.pieces;
  const bool fingerprints_agree =
      a.fingerprint.empty() || b.fingerprint.empty() || a.fingerprint == b.fingerprint;
  return stated(a) == stated(b) && pieces_agree && fingerprints_agree;
}

}  // namespace nqueens
