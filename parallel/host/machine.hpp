// The threads and the memory that this process may use.
#pragma once

#include <cstddef>
#include <string>

namespace nqueens {

/// Returns the number of threads that a count takes by default.
int usable_threads();

/// Returns the most threads whose stacks and heaps fit under `ulimit -v` and `ulimit -d`.
int threads_within_ulimit();

/// Returns the bytes that those limits leave for data beside so many threads.
std::size_t memory_within_ulimit(std::size_t threads);

/// Gives each new thread 8 MiB of stack, whatever `ulimit -s` says, and limits malloc's heaps under
/// `ulimit -v`. It is for programs: the library must leave its caller's settings alone.
void spare_address_space();

std::size_t usable_memory();
std::string host_name();
std::string cpu_name();

/// Returns the operating system's release, as `uname -r` prints it.
std::string kernel_release();

}  // namespace nqueens
