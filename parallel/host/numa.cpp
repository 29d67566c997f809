#include "parallel/host/numa.hpp"

#include <sched.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <fstream>
#include <map>
#include <set>
#include <string>

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// Confines the calling thread to some CPUs. A failure is ignored, since it only costs speed.
void run_on(std::span<const int> cpus) {
  if (cpus.empty()) return;
  std::vector<cpu_set_t> mask(std::ranges::max(cpus) / CPU_SETSIZE + 1);
  const std::size_t bytes = std::span(mask).size_bytes();
  for (const int cpu : cpus) CPU_SET_S(cpu, bytes, mask.data());
  sched_setaffinity(0, bytes, mask.data());
}

std::string node_of(int cpu, const fs::path& root) {
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(
           root / "sys/devices/system/cpu" / ("cpu" + std::to_string(cpu)), missing)) {
    if (entry.path().filename().string().starts_with("node")) return entry.path().filename();
  }
  return "";
}

}  // namespace

std::vector<int> allowed_cpus(int process) {
  // A cpu_set_t holds 1,024 processors, and the kernel refuses a mask that is too short for its
  // own.
  constexpr std::size_t kMostSets = 1024;
  std::vector<cpu_set_t> mask(1);
  const auto bytes = [&] { return std::span(mask).size_bytes(); };
  while (sched_getaffinity(process, bytes(), mask.data()) != 0 && errno == EINVAL &&
         mask.size() < kMostSets)
    mask.resize(2 * mask.size());
  std::vector<int> cpus;
  for (std::size_t cpu = 0; cpu < CHAR_BIT * bytes(); ++cpu) {
    if (CPU_ISSET_S(cpu, bytes(), mask.data())) cpus.push_back(static_cast<int>(cpu));
  }
  return cpus;
}

int cores_of(const std::vector<int>& cpus, const fs::path& root) {
  std::set<std::string> cores;
  for (const int cpu : cpus) {
    std::string siblings = "cpu" + std::to_string(cpu);
    std::ifstream(root / "sys/devices/system/cpu" / siblings / "topology/thread_siblings_list") >>
        siblings;
    cores.insert(siblings);
  }
  return static_cast<int>(cores.size());
}

std::vector<std::vector<int>> homes_of_threads(int threads, const std::vector<int>& cpus,
                                               const fs::path& root) {
  std::vector<std::vector<int>> homes(threads);
  if (threads < std::ssize(cpus)) return homes;
  std::map<std::string, std::vector<int>> by_node;
  std::vector<std::string> nodes;
  for (const int cpu : cpus) {
    nodes.push_back(node_of(cpu, root));
    by_node[nodes.back()].push_back(cpu);
  }
  if (by_node.size() <= 1) return homes;
  for (std::size_t i = 0; i < homes.size(); ++i) homes[i] = by_node[nodes[i % nodes.size()]];
  return homes;
}

Confinement::Confinement(std::span<const int> cpus) {
  if (!cpus.empty()) before_ = allowed_cpus();
  run_on(cpus);
}

Confinement::~Confinement() { run_on(before_); }

}  // namespace nqueens
