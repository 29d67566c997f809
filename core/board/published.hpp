// Published terms. They are for comparing only: no count is ever answered from them.
#pragma once

#include <optional>
#include <string_view>

#include "core/basics/count.hpp"

namespace nqueens {

struct PublishedTerm {
  Count value;
  std::string_view source;
  bool in_oeis = true;
};

/// Of A000170, or of A002562 if `unique`.
std::optional<PublishedTerm> published_term(int n, bool unique = false);

}  // namespace nqueens
