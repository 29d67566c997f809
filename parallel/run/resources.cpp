#include "parallel/run/resources.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace nqueens {
namespace {

std::vector<gpu::Device*> usable_gpus(const Resources& resources) try {
  std::vector<gpu::Device*> usable;
  std::string cause;
  for (const auto& device : gpu::devices()) {
    if (device->unusable.empty()) {
      usable.push_back(device.get());
    } else {
      cause += (cause.empty() ? "" : "; ") + device->name() + " is left out: " + device->unusable;
    }
  }
  if (usable.empty()) throw std::invalid_argument(cause);
  if (!cause.empty()) resources.warn(cause);
  return usable;
} catch (const std::invalid_argument& cause) {
  throw std::invalid_argument(std::string("no GPU can be used: ") + cause.what());
}

}  // namespace

Resources::Resources(const Options& options)
    : threads(options.threads == 0 ? usable_threads() : options.threads),
      simd(choose_simd(options.simd)),
      memory(options.memory),
      stop(options.stop),
      progress(options.progress),
      warning(options.warning),
      concern(options.concern),
      gpu_memory(options.gpu_memory) {
  if (threads < 0)
    throw std::invalid_argument(std::to_string(threads) + " threads is a negative number");
  if (!options.gpu) return;
  gpus = usable_gpus(*this);
  const auto cards = static_cast<int>(gpus.size());
  if (options.threads == 0) threads = std::min(threads, kFeeders * cards);
  threads = std::max(threads, cards);
}

std::vector<Resources> Resources::by_model() const {
  if (gpus.empty()) return {*this};
  std::map<std::string, std::vector<gpu::Device*>> models;
  for (gpu::Device* device : gpus) models[device->model].push_back(device);
  std::vector<Resources> parts;
  for (const auto& [model, devices] : models) {
    Resources& part = parts.emplace_back(*this);
    part.gpus = devices;
    part.threads = static_cast<int>(threads * devices.size() / gpus.size());
  }
  return parts;
}

std::string Resources::gpu_model() const {
  return gpus.empty() || by_model().size() > 1 ? "" : gpus.front()->model;
}

std::vector<Gpu> gpus() try {
  std::vector<Gpu> all;
  for (const auto& device : gpu::devices())
    all.push_back({device->model, device->memory, device->unusable.empty(), device->id});
  return all;
} catch (const std::invalid_argument&) {
  return {};
}

}  // namespace nqueens
