// A temporary folder, and whole files as strings.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "parallel/checkpoint/journal.hpp"

namespace nqueens::test {

namespace fs = std::filesystem;

class Folder {
 public:
  Folder() { fs::create_directory(path_); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { fs::remove_all(path_); }

  [[nodiscard]] const fs::path& path() const { return path_; }

  [[nodiscard]] std::vector<fs::path> files() const {
    std::vector<fs::path> all(fs::directory_iterator(path_), fs::directory_iterator{});
    std::ranges::sort(all);
    return all;
  }

 private:
  fs::path path_ = fs::temp_directory_path() / ("nqueens-test-" + checkpoint::random_id());
};

inline std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

inline void write(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

}  // namespace nqueens::test
