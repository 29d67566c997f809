// Standard output: buffered, yet never more than a moment behind, and checked.
#pragma once

#include <exception>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace nqueens::app {

class Output {
 public:
  /// While it lives, a pipe whose reader has gone ends the program as SIGPIPE does, even if there
  /// is nothing to write yet.
  Output();

  /// These throw std::system_error if this or an earlier write failed.
  void write(std::string_view text);
  void flush();

  /// Writes a line at once.
  void print(std::string_view line);

  [[nodiscard]] static bool on_terminal();

 private:
  void flush_locked();
  void tick();

  std::mutex mutex_;
  std::string buffer_;
  int error_ = 0;
  int ticks_unread_ = 0;
  std::jthread ticker_;
};

}  // namespace nqueens::app
