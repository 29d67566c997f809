#include "tests/gpu/model/device.hpp"

#include <deque>
#include <sstream>

#include "tests/gpu/model/warp.hpp"

#include "core/gpu/pairs.hpp"
#include "core/gpu/products.hpp"

namespace nqueens::gpu {
namespace {

/// Work waits until the host asks whether it has ended, and is then done a moment at a time. So a
/// host that changes a buffer too soon, or reads a result too soon, gets a wrong value.
class ModelStream final : public Stream {
 public:
  explicit ModelStream(ModelDevice& device) : device_(device) {}

  void* on_device(std::size_t bytes) override {
    auto& block = blocks_.emplace_back(operator new(bytes, kAlignment),
                                       [](void* start) { operator delete(start, kAlignment); });
    return std::memset(block.get(), 0x5a, std::min<std::size_t>(bytes, 1 << 20));
  }
  void* on_host(std::size_t bytes) override { return host_ = on_device(bytes); }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (to == host_) ++device_.schedules;
    later([=] { std::memcpy(to, from, bytes); });
  }
  void clear(void* at, std::size_t bytes) override {
    later([=] { std::memset(at, 0, bytes); });
  }

  void launch(const Job& job, Word warps, Word items) override {
    if (warps == 0 || items == 0 || items > 65535) throw std::logic_error("no such grid");
    device_.kinds_run |= 1U << job.index();
    work_.emplace_back([=, this, done = Word{0}]() mutable {
      const bool faulty = is_due() && device_.faulty == job.index();
      std::visit([&](const auto& kind) { run_warp(kind, done % warps, done / warps, faulty); },
                 job);
      if (++done == warps * items && device_.tamper != nullptr) device_.tamper(job);
      return done == warps * items;
    });
  }

  bool is_idle() override {
    if (device_.lost && is_due())
      throw std::runtime_error(device_.name() + " has failed: it is lost");
    for (int turn = 0; turn < 500 && !work_.empty() && !(device_.hung && is_due()); ++turn) {
      if (work_.front()()) work_.pop_front();
    }
    return work_.empty();
  }

 private:
  static constexpr std::align_val_t kAlignment{256};

  [[nodiscard]] bool is_due() const { return device_.schedules >= device_.after; }

  void later(const std::function<void()>& action) {
    work_.emplace_back([action] {
      action();
      return true;
    });
  }

  template <class Kind>
  static void run_warp(const Kind& job, Word index, Word item, bool faulty) {
    typename Kernel<Kind>::Scratch scratch;
    std::memset(static_cast<void*>(&scratch), 0x10, sizeof scratch);
    warp::run([&] { Kernel<Kind>::run(job, index, item, scratch); }, faulty);
  }

  ModelDevice& device_;
  std::vector<std::shared_ptr<void>> blocks_;
  void* host_ = nullptr;
  std::deque<std::function<bool()>> work_;  ///< each returns whether it has ended
};

}  // namespace

ModelDevice::ModelDevice(const std::string& words, int number) {
  index = number;
  id = "GPU-" + std::to_string(number);
  memory = std::size_t{4} << 30;
  has_bit_matrices = true;
  hang_seconds = 1e6;
  std::istringstream stream(words);
  stream >> model;
  for (std::string word; stream >> word;) {
    if (word == "popc") has_bit_matrices = false;
    if (word == "old") unusable = "it is sm_70, older than sm_75";
    if (word == "busy") unusable = "it is busy, full or in exclusive mode";
    if (word == "full") full = true;
    if (word == "eager") pause_per_self_test = 0;
    if (word == "lazy") pause_per_self_test = 1e12;
    if (word.starts_with("memory=")) memory = std::stoul(word.substr(7)) << 20;
    if (word.starts_with("id=")) id = "GPU-" + word.substr(3);
    if (word.starts_with("faulty=")) faulty = std::stoul(word.substr(7));
    if (word.starts_with("after=")) after = std::stoul(word.substr(6));
    if (word == "hung") {
      hung = true;
      hang_seconds = 2;
    }
    if (word == "frozen") hung = true;
    lost = lost || word == "lost";
  }
}

std::unique_ptr<Stream> ModelDevice::open() { return std::make_unique<ModelStream>(*this); }

const std::vector<std::unique_ptr<Device>>& devices() {
  static const auto all = [] {
    const char* const listed = std::getenv("NQUEENS_MODEL_GPUS");
    std::istringstream stream(listed != nullptr ? listed : "Model");
    std::vector<std::unique_ptr<Device>> found;
    for (std::string words; std::getline(stream, words, ',');)
      found.push_back(std::make_unique<ModelDevice>(words, found.size()));
    if (found.empty()) throw std::invalid_argument("no device is visible");
    return found;
  }();
  return all;
}

bool is_built_in() { return true; }

}  // namespace nqueens::gpu
