// What to tell someone whose table is refused. An option is suggested only after it has been tried
// on the file, and has read every row.
#pragma once

#include "apps/readers/lines.hpp"
#include "apps/readers/readers.hpp"

namespace nqueens::app::readers {

/// `text` is the whole file, or nothing if that was too long to keep.
std::string advice_on(const Refusal& refusal, std::optional<std::string> text,
                      const Wanted& wanted);

}  // namespace nqueens::app::readers
