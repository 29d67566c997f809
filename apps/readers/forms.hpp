// The forms that a table of counts may have. Each reader throws Refusal.
#pragma once

#include "apps/readers/terms.hpp"

namespace nqueens::app::readers {

/// Each of these three returns false, having read nothing, if the file has another form.
bool read_oeis(Lines& lines, Terms& terms);
bool read_json(Lines& lines, Terms& terms);
bool read_bare_list(TextLines& lines, Terms& terms);

/// Reads tables whose cells are parted by a separator or by blanks; or else a log.
void read_text(TextLines& lines, Terms& terms);

/// Reads the remaining lines by the pattern of the first.
void read_log(TextLines& lines, Terms& terms);

/// Reads wherever --pattern matches. Returns whether it has left anything that looks like a row.
bool read_by_pattern(Lines& lines, Terms& terms);

struct Outcome {
  Reading reading;
  bool has_left_rows;
};

/// Finds the file's form, and reads it.
Outcome read_any_form(Lines& lines, const Wanted& wanted);

}  // namespace nqueens::app::readers
