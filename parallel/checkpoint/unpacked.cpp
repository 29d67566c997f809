#include "parallel/checkpoint/unpacked.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace nqueens::checkpoint {

Unpacked::Unpacked(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
  struct stat about {};
  if (fstat(descriptor, &about) == 0) file_size_ = about.st_size;
  file_ = gzdopen(descriptor, "rb");
  if (file_ == nullptr) {
    close(descriptor);
    throw std::bad_alloc();
  }
  gzdirect(file_);  // once zlib knows that a file is plain, it seeks without reading
}

Unpacked::int_type Unpacked::underflow() {
  const int length = gzread(file_, buffer_.data(), buffer_.size());
  int error = Z_OK;
  gzerror(file_, &error);
  // The stream catches this, and becomes bad.
  if (error == Z_ERRNO) throw std::system_error(errno, std::generic_category());
  is_broken_ = is_broken_ || error != Z_OK;
  if (length <= 0) return traits_type::eof();
  setg(buffer_.data(), buffer_.data(), buffer_.data() + length);
  return traits_type::to_int_type(buffer_.front());
}

Unpacked::pos_type Unpacked::seekpos(pos_type place, std::ios::openmode /*mode*/) {
  setg(nullptr, nullptr, nullptr);
  return gzseek(file_, place, SEEK_SET);
}

}  // namespace nqueens::checkpoint
