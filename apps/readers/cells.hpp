// The second step in reading a table: a line's cells.
#pragma once

#include <string>
#include <vector>

#include "apps/readers/words.hpp"

namespace nqueens::app::readers {

using Cells = std::vector<std::string>;

/// The marks that may part cells, from the surest to the least sure.
inline constexpr Text kSeparators = "|\t&;,";

/// Stands for runs of blanks and tabs.
inline constexpr char kBlank = ' ';

/// Splits a line at a separator, and trims each cell. Quoted cells follow RFC 4180.
Cells cells_of(Text line, char separator);

/// Splits a line at each gap of at least so many blanks, or with a tab. A remark in brackets stays
/// with the cell before it. The results point into the line.
std::vector<Text> parted_by_gaps(Text line, std::size_t least_blanks);

/// Returns the first of kSeparators that a row has outside quotes, or else kBlank. On a line with
/// blanks, the comma of 14,200 does not count.
char separator_of(Text row);

/// Whether the line's last cell has opened a quote and not closed it.
bool ends_in_open_quote(Text line);

/// Returns what a cell says, without emphasis, a comment or a remark in brackets.
Text value_in(Text cell);

}  // namespace nqueens::app::readers
