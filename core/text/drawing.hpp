// The rows of a drawn board, for board files and for lists of solutions alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// Returns the rows that a line draws, each with one lower-case mark for each square. A line of a
/// frame draws none. Besides `marks`, the line may have separators, brackets and quotes. It may
/// also have a name for the row at either end: a letter, or with `digits_name`, a number. If it has
/// anything else, this returns nothing.
std::optional<std::vector<std::string>> drawn_rows(std::string_view line, std::string_view marks,
                                                   bool digits_name);

/// Whether the line names the columns of a drawing, as "1 2 3 4" and "a b c d" do.
bool is_ruler(std::string_view line);

}  // namespace nqueens
