// What the control groups of this process allow it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace nqueens {

struct CgroupLimits {
  std::optional<double> cores;
  std::optional<std::size_t> bytes;
};

/// The tightest limits, v1 or v2, of the process's groups and their ancestors. /proc and /sys are
/// looked for under `root`.
CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

int usable_threads();
std::size_t usable_memory();
std::string host_name();

}  // namespace nqueens
