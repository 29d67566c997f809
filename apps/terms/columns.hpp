// Finds the columns of a table, or the fields of an object, from their names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/terms/collector.hpp"

namespace nqueens::app::terms {

class Columns {
 public:
  /// Nothing unless the names include a size and a count.
  static std::optional<Columns> from_names(const std::vector<std::string>& names);

  [[nodiscard]] const std::string& size_in(const std::vector<std::string>& row) const;

  /// Adds the row's term, unless the row counts something else.
  void read(const std::vector<std::string>& row, std::size_t line, Collector& collector) const;

 private:
  /// The columns that fit a role best. More than one is ambiguous.
  struct Role {
    void offer(std::size_t column, int fit);

    std::vector<std::size_t> columns;
    int best_fit = 0;
  };

  Role size_, total_, classes_, prefix_;
  bool estimate_ = false;
};

}  // namespace nqueens::app::terms
