// Reads JSON: an object a line, or the same pretty-printed or gathered in arrays.
#pragma once

#include <string>
#include <string_view>

#include "apps/terms/collector.hpp"

namespace nqueens::app::terms {

class JsonReader {
 public:
  explicit JsonReader(Collector& collector) : collector_(collector) {}

  /// False if the line belongs to another format.
  bool read(std::string_view text, std::size_t line);
  void finish() const;

 private:
  void read_object();

  Collector& collector_;
  std::string object_;  ///< from its opening brace on
  std::size_t first_line_ = 0;
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
  bool seen_ = false;
};

}  // namespace nqueens::app::terms
