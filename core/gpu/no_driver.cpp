// The driver of a build without CUDA.
#include <stdexcept>

#include "core/gpu/device.hpp"

namespace nqueens::gpu {

/// Why the build has no GPU code. scripts/cmake/cuda.cmake writes the value.
extern const char* const kObstacle;

const std::vector<std::unique_ptr<Device>>& devices() {
  throw std::invalid_argument(std::string("GPU code is not built in, because ") + kObstacle);
}

bool is_built_in() { return false; }

}  // namespace nqueens::gpu
