#include "parallel/machine.hpp"

#include <nqueens/nqueens.hpp>

#include <oneapi/tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "core/lanes/simd.hpp"

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// The first two numbers of a file; zero for "max", for -1 and for what is not there.
std::array<double, 2> numbers_in(const fs::path& file) {
  double first = 0, second = 0;
  std::ifstream(file) >> first >> second;
  return {std::max(first, 0.0), second};
}

template <class T>
void tighten(std::optional<T>& limit, T value) {
  limit = std::min(limit.value_or(value), value);
}

void read_group(const fs::path& group, CgroupLimits& limits) {
  const std::array v1{numbers_in(group / "cpu.cfs_quota_us")[0],
                      numbers_in(group / "cpu.cfs_period_us")[0]};
  for (const auto [quota, period] : {v1, numbers_in(group / "cpu.max")}) {
    if (quota > 0 && period > 0) tighten(limits.cores, quota / period);
  }
  constexpr double kUnlimited = 0x1p62;  // v1 writes a number near 2^63
  for (const char* const name : {"memory.limit_in_bytes", "memory.max"}) {
    const double bytes = numbers_in(group / name)[0];
    if (bytes > 0 && bytes < kUnlimited) tighten(limits.bytes, static_cast<std::size_t>(bytes));
  }
}

std::size_t physical_memory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const auto colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
  CgroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    // A container may see its own group at the top of the mount, so every level is read.
    fs::path level = root / "sys/fs/cgroup" / controllers;
    read_group(level, limits);
    for (const fs::path& part : fs::path(group).relative_path()) read_group(level /= part, limits);
  }
  return limits;
}

int usable_threads() {
  const int in_mask = tbb::info::default_concurrency();
  return static_cast<int>(
      std::min<double>(in_mask, std::ceil(cgroup_limits().cores.value_or(in_mask))));
}

std::size_t usable_memory() {
  return std::min(physical_memory(), cgroup_limits().bytes.value_or(physical_memory()));
}

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "unknown";
}

Machine machine() {
  Machine result{.cpu = cpu_name(),
                 .compiler = NQUEENS_COMPILER,
                 .threads = usable_threads(),
                 .memory = usable_memory()};
  result.threads_reason =
      result.threads < tbb::info::default_concurrency() ? "cgroup CPU quota" : "affinity mask";
  result.memory_reason = result.memory < physical_memory() ? "cgroup limit" : "physical memory";
  for (const Simd simd : usable_simd()) result.simd.emplace_back(name_of(simd));
  return result;
}

std::string version() { return NQUEENS_VERSION; }

}  // namespace nqueens
