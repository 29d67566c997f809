// Keeps a thread on one NUMA node. Linux puts a page on the node that first writes it, and a thread
// makes its own buffers, so they then stay local.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace nqueens {

/// The affinity mask of a process, or of the calling thread.
std::vector<int> allowed_cpus(int process = 0);

/// How many physical cores these CPUs are on. The hyperthreads of a core count once.
int cores_of(const std::vector<int>& cpus, const std::filesystem::path& root = "/");

/// The CPUs for each thread: those of one node, with the nodes in proportion to their CPUs. All are
/// empty if there is one node, or if the threads leave CPUs over, which other processes may be
/// using.
std::vector<std::vector<int>> homes_of_threads(int threads, const std::vector<int>& cpus,
                                               const std::filesystem::path& root = "/");

/// While it lives, the calling thread runs only on those CPUs, if there are any.
class Confinement {
 public:
  explicit Confinement(std::span<const int> cpus);
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement();

 private:
  std::vector<int> before_;
};

}  // namespace nqueens
