// Splits a line into cells, finding out what separates them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nqueens::app::terms {

struct Cells {
  std::vector<std::string> text;  ///< trimmed and unquoted
  char separator = ' ';           ///< ' ' stands for any run of blanks
};

/// Whether a quoted cell goes on in the next line.
bool ends_inside_quotes(std::string_view line);

/// A `separator` of 0 is found from the line itself.
Cells split_cells(std::string_view line, char separator = 0);

}  // namespace nqueens::app::terms
