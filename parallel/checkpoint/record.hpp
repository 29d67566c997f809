// Reads the record that `merge --format pieces` publishes, also after a spreadsheet has saved it.
#pragma once

#include <functional>
#include <string_view>

#include "core/text/line_reader.hpp"
#include "parallel/checkpoint/format.hpp"

namespace nqueens::checkpoint {

/// Visits each row, from the line `first` on. Returns false if the text has no record's header.
/// Throws std::invalid_argument, with the line.
bool read_record(std::string_view first, LineReader& lines,
                 const std::function<void(const SchemeId&, const Receipt&)>& visit);

}  // namespace nqueens::checkpoint
