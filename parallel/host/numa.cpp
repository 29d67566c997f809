#include "parallel/host/numa.hpp"

#include <sched.h>

#include <fstream>
#include <map>
#include <set>
#include <string>

namespace nqueens {
namespace {

namespace fs = std::filesystem;

/// A failure only costs speed.
void run_on(std::span<const int> cpus) {
  if (cpus.empty()) return;
  cpu_set_t mask{};
  for (const int cpu : cpus) CPU_SET(cpu, &mask);
  sched_setaffinity(0, sizeof mask, &mask);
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

std::vector<int> allowed_cpus() {
  cpu_set_t mask{};
  sched_getaffinity(0, sizeof mask, &mask);
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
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
  for (const int cpu : cpus) by_node[nodes.emplace_back(node_of(cpu, root))].push_back(cpu);
  for (std::size_t i = 0; by_node.size() > 1 && i < homes.size(); ++i)
    homes[i] = by_node[nodes[i % nodes.size()]];
  return homes;
}

Confinement::Confinement(std::span<const int> cpus) {
  if (!cpus.empty()) before_ = allowed_cpus();
  run_on(cpus);
}

Confinement::~Confinement() { run_on(before_); }

}  // namespace nqueens
