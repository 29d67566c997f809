#include "apps/cli/output.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "core/basics/clock.hpp"

namespace nqueens::app {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{1} << 16;

short poll_output(short events, int milliseconds) {
  pollfd output{STDOUT_FILENO, events, 0};
  poll(&output, 1, milliseconds);
  return output.revents;
}

void throw_if(int error) {
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot write to standard output");
  }
}

}  // namespace

Output::Output() : ticker_(every(std::chrono::milliseconds(50), [this] { tick(); })) {}

bool Output::on_terminal() { return isatty(STDOUT_FILENO) != 0; }

void Output::write(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  buffer_ += text;
  if (buffer_.size() >= kBufferBytes) flush_locked();
  throw_if(error_);
}

void Output::flush() {
  const std::scoped_lock lock(mutex_);
  flush_locked();
  throw_if(error_);
}

void Output::print(std::string_view line) {
  write(std::string(line) + '\n');
  flush();
}

void Output::flush_locked() {
  for (std::string_view rest = buffer_; !rest.empty() && error_ == 0;) {
    const ssize_t written = ::write(STDOUT_FILENO, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      poll_output(POLLOUT, -1);
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
  buffer_.clear();
}

void Output::tick() {
  const std::scoped_lock lock(mutex_);
  flush_locked();
  // The grace lets a program whose last line has just been read exit by itself.
  constexpr int kGraceTicks = 5;
  if ((poll_output(0, 0) & POLLERR) != 0 && ++ticks_unread_ >= kGraceTicks) std::raise(SIGPIPE);
}

}  // namespace nqueens::app
