// Reads the OEIS's own formats: `stripped` lines, and the internal format's %S, %T, %U and %O.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "apps/terms/collector.hpp"

namespace nqueens::app::terms {

class OeisReader {
 public:
  explicit OeisReader(Collector& collector) : collector_(collector) {}

  /// False if the line belongs to another format.
  bool read(std::string_view text, std::size_t line);
  void finish();

 private:
  bool read_stripped(std::string_view text, std::size_t line);
  void read_internal(std::string_view text, std::size_t line);
  void append(std::string_view list, std::size_t line);
  void close_list();

  Collector& collector_;
  std::vector<Term> terms_;
  std::optional<int> first_;
  bool internal_ = false;
  bool found_ = false;
  std::size_t other_sequence_at_ = 0;
};

}  // namespace nqueens::app::terms
