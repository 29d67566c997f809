// The lines of a file that the user named, or of standard input for "-".
#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>

#include "core/text/line_reader.hpp"

namespace nqueens::app {

struct Input {
  /// Throws std::invalid_argument; at once if the file is larger than its reader would take.
  Input(const std::string& path, std::uintmax_t most_mebibytes)
      : stream(path == "-" ? std::cin : file),
        lines(stream, path == "-" ? "standard input" : path, most_mebibytes) {
    if (path == "-") return;
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown && size > most_mebibytes << 20) {
      throw std::invalid_argument("cannot use " + path + ": it is longer than " +
                                  std::to_string(most_mebibytes) + " MiB");
    }
    if (!std::filesystem::is_directory(path, unknown)) file.open(path, std::ios::binary);
    if (!file.is_open()) throw std::invalid_argument("cannot open " + path + " as a file");
  }

  std::ifstream file;
  std::istream& stream;
  LineReader lines;
};

}  // namespace nqueens::app
