// A file's bytes as a stream. zlib unpacks them if the file is gzipped.
#pragma once

#include <zlib.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <streambuf>

namespace nqueens::checkpoint {

class Unpacked final : public std::streambuf {
 public:
  /// Throws std::system_error.
  explicit Unpacked(const std::filesystem::path& path);
  Unpacked(const Unpacked&) = delete;
  Unpacked& operator=(const Unpacked&) = delete;
  ~Unpacked() override { gzclose(file_); }

  /// The file's own length when it was opened.
  [[nodiscard]] std::uintmax_t file_size() const { return file_size_; }

  /// Whether the stream has ended early, because the file's packing is cut or damaged.
  [[nodiscard]] bool is_broken() const { return is_broken_; }

 private:
  int_type underflow() override;
  pos_type seekpos(pos_type place, std::ios::openmode mode) override;

  gzFile file_ = nullptr;
  std::uintmax_t file_size_ = 0;
  bool is_broken_ = false;
  std::array<char, 1 << 14> buffer_;
};

}  // namespace nqueens::checkpoint
