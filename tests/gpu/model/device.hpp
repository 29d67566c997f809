// A GPU that runs the real kernels on the host's model of a warp, and fails when it is told to.
//
// A program that links it has the GPUs that NQUEENS_MODEL_GPUS lists, between commas. Each is the
// name of a model and then any of these words:
//
//     popc       it has no matrices of bits      old        it is too old to be used
//     faulty=K   the kernel of Job's kind K errs  eager      it tests itself after every piece
//     lost       every call fails                 hung       no work ever ends
//     frozen     the same, and the host does not give up
//     busy       another process has it           full       it has no free memory
//     id=NAME    its UUID is GPU-NAME             lazy       it tests itself only first and last
//     memory=M   it has M mebibytes
//     after=U    those faults start once U schedules have been run
#pragma once

#include <optional>

#include "core/gpu/device.hpp"

namespace nqueens::gpu {

class ModelDevice final : public Device {
 public:
  explicit ModelDevice(const std::string& words = "Model", int number = 0);

  std::size_t free_memory() override { return full ? 0 : memory; }
  std::unique_ptr<Stream> open() override;

  std::optional<std::size_t> faulty;
  bool lost = false, hung = false, full = false;
  std::size_t after = 0;
  std::atomic<std::size_t> schedules = 0;
  std::atomic<unsigned> kinds_run = 0;  ///< a bit for each kind of job

  /// If set, it is called after each job.
  void (*tamper)(const Job& job) = nullptr;
};

}  // namespace nqueens::gpu
