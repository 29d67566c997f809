#include "parallel/host/cgroups.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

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
  for (const char* const name : {"memory.limit_in_bytes", "memory.max", "memory.high"}) {
    const double bytes = numbers_in(group / name)[0];
    if (bytes > 0 && bytes < kUnlimited) tighten(limits.bytes, static_cast<std::size_t>(bytes));
  }
}

struct Mount {
  fs::path top;  ///< the group that is seen at the mount point
  fs::path point;
  std::string controllers;  ///< among other options, between commas; empty for v2
};

/// mountinfo writes a blank or a backslash in a path as three octal digits.
std::string unescaped(std::string path) {
  for (std::size_t at = 0; (at = path.find('\\', at)) != std::string::npos; ++at) {
    path.replace(at, 4, 1, static_cast<char>(std::stoi(path.substr(at + 1, 3), nullptr, 8)));
  }
  return path;
}

std::vector<Mount> cgroup_mounts(const fs::path& root) {
  std::vector<Mount> mounts;
  std::ifstream info(root / "proc/self/mountinfo");
  for (std::string line, unused, top, point, type, options; std::getline(info, line);) {
    std::istringstream(line) >> unused >> unused >> unused >> top >> point;
    std::istringstream(line.substr(line.find(" - ") + 1)) >> unused >> type >> unused >> options;
    if (!type.starts_with("cgroup")) continue;
    mounts.push_back({unescaped(top), root / fs::path(unescaped(point)).relative_path(),
                      type == "cgroup2" ? "" : "," + options + ","});
  }
  return mounts;
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& root) {
  CgroupLimits limits;
  const std::vector<Mount> mounts = cgroup_mounts(root);
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is id:controllers:group.
  for (std::string id; std::getline(groups, id, ':');) {
    std::string controllers;
    std::string group;
    std::getline(groups, controllers, ':');
    std::getline(groups, group);
    for (const Mount& mount : mounts) {
      const bool same = controllers.empty()
                            ? mount.controllers.empty()
                            : mount.controllers.find("," + controllers + ",") != std::string::npos;
      const fs::path below = fs::path(group).lexically_relative(mount.top);
      if (!same || below.empty() || *below.begin() == "..") continue;
      fs::path level = mount.point;
      read_group(level, limits);
      for (const fs::path& part : below) {
        level /= part;
        read_group(level, limits);
      }
    }
  }
  return limits;
}

}  // namespace nqueens
