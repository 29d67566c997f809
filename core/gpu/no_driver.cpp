// The driver of a build without CUDA.
#include <stdexcept>

#include "core/gpu/device.hpp"

namespace nqueens::gpu {

const std::vector<std::unique_ptr<Device>>& devices() {
  throw std::invalid_argument("GPU code is not built in; build with the CUDA toolkit installed");
}

bool is_built_in() { return false; }

}  // namespace nqueens::gpu
