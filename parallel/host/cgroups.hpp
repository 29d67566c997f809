// What the control groups of this process allow it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace nqueens {

struct CgroupLimits {
  std::optional<double> cores;
  std::optional<std::size_t> bytes;
};

/// The tightest limits, v1 or v2, of the process's groups and those of their ancestors that are
/// mounted. /proc and the mounts are looked for under `root`.
CgroupLimits cgroup_limits(const std::filesystem::path& root = "/");

}  // namespace nqueens
