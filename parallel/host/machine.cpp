#include "parallel/host/machine.hpp"

#include <nqueens/nqueens.hpp>

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "core/basics/clock.hpp"
#include "core/lanes/simd.hpp"
#include "parallel/host/build.hpp"
#include "parallel/host/cgroups.hpp"
#include "parallel/host/numa.hpp"

namespace nqueens {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20;

/// Returns the size of a new thread's stack. It follows `ulimit -s`, unless the program has changed
/// it.
std::size_t stack_bytes() {
  pthread_attr_t usual;
  std::size_t bytes = 8 * kMiB;
  if (pthread_getattr_default_np(&usual) != 0) return bytes;
  pthread_attr_getstacksize(&usual, &bytes);
  pthread_attr_destroy(&usual);
  return bytes;
}

/// A limit, and what a thread counts towards it: its stack, and in the address space its heap too.
struct Ulimit {
  const char* name;
  decltype(RLIMIT_AS) resource;
  std::size_t beside_stack;

  [[nodiscard]] std::size_t per_thread() const { return stack_bytes() + beside_stack; }

  [[nodiscard]] std::size_t bytes() const {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
  }

  /// Returns how many threads fit, with a quarter of the limit kept for data.
  [[nodiscard]] int threads() const {
    return static_cast<int>(std::clamp<std::size_t>(bytes() / (per_thread() / 3 * 4), 1, INT_MAX));
  }
};

constexpr std::array kUlimits{Ulimit{"ulimit -v", RLIMIT_AS, 64 * kMiB},
                              Ulimit{"ulimit -d", RLIMIT_DATA, kMiB}};

template <class T>
struct Limit {
  T value;
  const char* reason;

  void tighten(T other, const char* why) {
    if (other < value) *this = {other, why};
  }
};

std::size_t physical_memory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

/// Reading the files takes longer than a small count. Limits seldom change, but they can.
CgroupLimits recent_cgroup_limits() {
  constexpr double kFreshSeconds = 10;
  thread_local Stopwatch age;
  thread_local CgroupLimits limits = cgroup_limits();
  if (age.seconds() > kFreshSeconds) {
    limits = cgroup_limits();
    age = {};
  }
  return limits;
}

Limit<int> thread_limit() {
  // oneTBB's own number would do, but from 2022.3 it takes in the quota, and would hide the reason.
  const auto cpus = static_cast<int>(allowed_cpus().size());
  Limit<int> limit{cpus > 0 ? cpus : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)),
                   "affinity mask"};
  const double quota = std::min<double>(recent_cgroup_limits().cores.value_or(INT_MAX), INT_MAX);
  limit.tighten(static_cast<int>(std::ceil(quota)), "cgroup CPU quota");
  for (const Ulimit& ulimit : kUlimits) limit.tighten(ulimit.threads(), ulimit.name);
  return limit;
}

Limit<std::size_t> memory_limit() {
  Limit<std::size_t> limit{physical_memory(), "physical memory"};
  limit.tighten(recent_cgroup_limits().bytes.value_or(SIZE_MAX), "cgroup limit");
  for (const Ulimit& ulimit : kUlimits) limit.tighten(ulimit.bytes(), ulimit.name);
  return limit;
}

}  // namespace

int usable_threads() { return thread_limit().value; }
std::size_t usable_memory() { return memory_limit().value; }

int threads_within_ulimit() { return std::min(kUlimits[0].threads(), kUlimits[1].threads()); }

// The program's code and the few threads that keep time are allowed the room of one more thread and
// one more stack.
std::size_t memory_within_ulimit(std::size_t threads) {
  std::size_t left = SIZE_MAX;
  for (const Ulimit& ulimit : kUlimits) {
    const std::size_t bytes = ulimit.bytes();
    const std::size_t taken = (threads + 1) * ulimit.per_thread() + stack_bytes();
    left = std::min(left, std::max(bytes - std::min(bytes, taken), bytes / 4));
  }
  return left;
}

void spare_address_space() {
  // Each of malloc's heaps reserves 64 MiB of address space. They may have a quarter of a limit.
  const std::size_t heaps = kUlimits[0].bytes() / 4 / kUlimits[0].beside_stack;
  const char* const users = std::getenv("MALLOC_ARENA_MAX");
  const std::size_t allowed = users != nullptr ? std::strtoul(users, nullptr, 10) : 0;
  if (heaps < (allowed != 0 ? allowed : 1024))
    mallopt(M_ARENA_MAX, std::max(static_cast<int>(heaps), 1));
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 8 * kMiB);
  pthread_setattr_default_np(&small);
  pthread_attr_destroy(&small);
}

std::string cpu_name() {
  static const std::string name = [] {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
      const auto colon = line.find(": ");
      if (line.starts_with("model name") && colon != std::string::npos)
        return line.substr(colon + 2);
    }
    return std::string("unknown");
  }();
  return name;
}

std::string kernel_release() {
  utsname system{};
  return uname(&system) == 0 ? system.release : "unknown";
}

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "unknown";
}

Machine machine() {
  const auto threads = thread_limit();
  const auto memory = memory_limit();
  Machine result{.cpu = cpu_name(),
                 .compiler = build::kCompiler,
                 .threads = threads.value,
                 .threads_reason = threads.reason,
                 .memory = memory.value,
                 .memory_reason = memory.reason,
                 .commit = build::kCommit};
  for (const Simd simd : usable_simd()) result.simd.emplace_back(name_of(simd));
  return result;
}

std::string version() { return build::kVersion; }

}  // namespace nqueens
