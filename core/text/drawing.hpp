// The rows of a drawn board, for board files and for lists of solutions alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// The rows that a line draws, each as one lower-case mark for each square. A frame draws none.
/// Nothing, if the line has any character but `marks`, separators, brackets, quotes, and a name for
/// the row at either end: a letter, or if `digits_name`, a number.
std::optional<std::vector<std::string>> drawn_rows(std::string_view line, std::string_view marks,
                                                   bool digits_name);

/// Whether the line names the columns of a drawing, as "1 2 3 4" and "a b c d" do.
bool is_ruler(std::string_view line);

}  // namespace nqueens
