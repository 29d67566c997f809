// Working memory of a fixed size, whose pages stay untouched until they are used.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace nqueens {

/// Elements that vector loads and stores may touch beyond the end of any list.
inline constexpr std::size_t kSlack = 64;

template <class T>
class Buffer {
 public:
  explicit Buffer(std::size_t capacity)
      : data_(static_cast<T*>(operator new((capacity + kSlack) * sizeof(T), kAlignment))),
        capacity_(capacity) {}

  [[nodiscard]] T* data() const { return data_.get(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(T* data) const { operator delete(data, kAlignment); }
  };

  std::unique_ptr<T, Free> data_;
  std::size_t capacity_;
};

}  // namespace nqueens
