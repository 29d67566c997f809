// A file that the user named, or standard input for "-".
#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>

namespace nqueens::app {

class Input {
 public:
  /// Throws std::invalid_argument; at once if the file is larger than its reader would take.
  Input(const std::string& path, std::uintmax_t most_mebibytes)
      : name_(path == "-" ? "standard input" : path) {
    if (path == "-") return;
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown && size > most_mebibytes << 20) {
      throw std::invalid_argument("cannot use " + path + ": it is longer than " +
                                  std::to_string(most_mebibytes) + " MiB");
    }
    if (!std::filesystem::is_directory(path, unknown)) file_.open(path, std::ios::binary);
    if (!file_.is_open()) throw std::invalid_argument("cannot open " + path + " as a file");
  }

  std::istream& stream() { return file_.is_open() ? file_ : std::cin; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::ifstream file_;
};

}  // namespace nqueens::app
