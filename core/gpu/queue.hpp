// Sends one thread's work to a GPU. It keeps little work waiting, so that a stop is prompt and no
// call blocks inside the driver.
#pragma once

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "core/basics/stop.hpp"
#include "core/gpu/device.hpp"

namespace nqueens::gpu {

class Queue {
 public:
  /// Values go to the device through a buffer of this size, on each side. After `make_room`, a
  /// quarter of it may be kept, and a little more than a quarter staged.
  static constexpr std::size_t kStaged = std::size_t{10} << 20;

  explicit Queue(Device& device)
      : device_(device),
        stream_(device.open()),
        on_host_(static_cast<char*>(stream_->on_host(kStaged))),
        on_device_(allocate<char>(kStaged)) {}

  template <class T>
  T* allocate(std::size_t count) {
    return static_cast<T*>(stream_->on_device(count * sizeof(T)));
  }

  /// Returns where the values will be for the next launch, and until the next wait.
  template <class T>
  const T* stage(const std::vector<T>& values) {
    const std::size_t at = staged_, bytes = values.size() * sizeof(T);
    staged_ += (bytes + 255) / 256 * 256;
    if (staged_ > kStaged) throw std::logic_error("too much was staged for a GPU");
    std::ranges::copy(values, reinterpret_cast<T*>(on_host_ + at));
    return reinterpret_cast<const T*>(on_device_ + at);
  }

  /// Keeps the values that are staged so far through later waits, until release() is called.
  void keep() {
    send();
    kept_ = staged_;
  }
  void release() { kept_ = 0; }

  void clear(void* at, std::size_t bytes) { stream_->clear(at, bytes); }

  void launch(const Job& job, std::size_t warps, std::size_t items = 1) {
    if (warps == 0) return;
    send();
    stream_->launch(job, warps, items);
    backlog_ += 1.0 / kMostLaunches;
  }

  /// Waits for the device if too much is staged or queued. Call it before staging. `work` is the
  /// work that comes next, as a share of the most that may be queued.
  void make_room(const Stop& stop, double work = 0) {
    stop.check();
    if (staged_ > kStaged * 2 / 5 || backlog_ >= 1) wait(stop);
    backlog_ += work;
  }

  /// Waits for all the work so far, and reads a value that it has left.
  template <class T>
  T fetch(const T* value, const Stop& stop) {
    release();
    stream_->copy(on_host_, value, sizeof(T));
    wait(stop);
    return *reinterpret_cast<const T*>(on_host_);
  }

  /// After a stop or a failure, this gives the work a moment to end. Unless the device is then
  /// marked as stuck, the queue is empty and can be used again.
  void abandon() noexcept {
    try {
      if (!device_.stuck && !ends_within(1, {})) device_.stuck = true;
      staged_ = sent_ = kept_ = 0;
      backlog_ = 0;
    } catch (const std::exception&) {
      device_.stuck = true;
    }
  }

 private:
  /// The most launches that may wait. The driver blocks a thread that has about a thousand waiting.
  static constexpr int kMostLaunches = 200;

  void send() {
    if (staged_ > sent_) stream_->copy(on_device_ + sent_, on_host_ + sent_, staged_ - sent_);
    sent_ = staged_;
  }

  void wait(const Stop& stop) {
    if (!ends_within(device_.hang_seconds, stop)) {
      device_.stuck = true;
      throw std::runtime_error(device_.name() + " has hung");
    }
    staged_ = sent_ = kept_;
    backlog_ = 0;
  }

  // A blocking wait could not be stopped. Only the naps count as time, so that a process which has
  // been suspended does not blame the device.
  bool ends_within(double seconds, const Stop& stop) {
    for (double waited = 0; !stream_->is_idle(); stop.check()) {
      if (waited > seconds) return false;
      const double nap = std::clamp(waited / 16, 2e-5, 5e-3);
      std::this_thread::sleep_for(std::chrono::duration<double>(nap));
      waited += nap;
    }
    return true;
  }

  Device& device_;
  std::unique_ptr<Stream> stream_;
  char *on_host_, *on_device_;
  std::size_t staged_ = 0, sent_ = 0, kept_ = 0;
  double backlog_ = 0;
};

}  // namespace nqueens::gpu
