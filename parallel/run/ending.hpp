// Ends the work of several threads from any of them, and remembers why.
#pragma once

#include <nqueens/count.hpp>

#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>

namespace nqueens {

class Ending {
 public:
  /// A request on the caller's token ends the run with Stopped.
  explicit Ending(const std::stop_token& caller)
      : on_request_(caller, [this] { end(std::make_exception_ptr(Stopped())); }) {}

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  [[nodiscard]] bool reached() const { return source_.stop_requested(); }

  /// Ends the run. Only the first call's reason is kept, and a null reason is no error.
  void end(std::exception_ptr reason = nullptr) {
    const std::scoped_lock lock(mutex_);
    if (!reached()) reason_ = std::move(reason);
    source_.request_stop();
  }

  /// Does `action` unless the run has ended, and ends the run if it throws.
  template <class Action>
  void guard(const Action& action) {
    try {
      if (!reached()) action();
    } catch (...) {
      end(std::current_exception());
    }
  }

  void rethrow() {
    const std::scoped_lock lock(mutex_);
    if (reason_) std::rethrow_exception(reason_);
  }

 private:
  std::mutex mutex_;
  std::stop_source source_;
  std::exception_ptr reason_;
  std::stop_callback<std::function<void()>> on_request_;
};

}  // namespace nqueens
