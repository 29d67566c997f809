// The fibers. ucontext starts them, but it makes a system call at each switch, so the compiler's
// own jumps do the switching.
#include "tests/gpu/model/warp.hpp"

#include <ucontext.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace nqueens::gpu::warp {
namespace {

constexpr Word kHome = 32;
constexpr std::size_t kStack = (std::size_t{64} << 10) + 320;  // out of step with the cache's sets

struct Fibers {
  std::unique_ptr<char[]> stacks;
  void* places[kHome + 1][5];
  Offer offers[2][32];
  Word running, turns[32];
  Word order;  ///< 0 or 31: successive warps run their lanes in opposite orders
  bool faulty, ended[32];
  const std::function<void()>* body;
};
thread_local Fibers fibers;

[[gnu::noinline]] __attribute__((no_sanitize("address", "undefined"))) void jump(void** place) {
  __builtin_longjmp(place, 1);
}

[[gnu::noinline]] void switch_to(Word next) {
  if (__builtin_setjmp(fibers.places[fibers.running]) == 0)
    jump(fibers.places[fibers.running = next]);
}

void yield() {
  const Word next = (fibers.running ^ fibers.order) + 1;
  switch_to(next == kHome ? kHome : next ^ fibers.order);
}

void live() {
  for (switch_to(kHome);; yield()) {
    (*fibers.body)();
    fibers.ended[fibers.running] = true;
  }
}

[[gnu::noinline]] __attribute__((no_sanitize("address", "undefined"))) void start(Word lane) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {fibers.stacks.get() + lane * kStack, 0, kStack};
  makecontext(&context, live, 0);
  fibers.running = lane;
  if (__builtin_setjmp(fibers.places[kHome]) == 0) setcontext(&context);
}

}  // namespace

Word lane() { return fibers.running; }
bool is_faulty() { return fibers.faulty; }

const Offer* exchange(const Offer& own) {
  Offer* const offers = fibers.offers[fibers.turns[fibers.running]++ % 2];
  offers[fibers.running] = own;
  yield();
  return offers;
}

void run(const std::function<void()>& body, bool faulty) {
  if (!fibers.stacks) {
    fibers.stacks = std::make_unique<char[]>(32 * kStack);
    for (Word lane = 0; lane < 32; ++lane) start(lane);
  }
  fibers.body = &body;
  fibers.faulty = faulty;
  fibers.order ^= 31;
  std::ranges::fill(fibers.turns, 0);
  std::ranges::fill(fibers.ended, false);
  while (!fibers.ended[0]) {
    switch_to(fibers.order);
    if (std::ranges::count(fibers.ended, fibers.ended[0]) != 32)
      throw std::logic_error("the lanes of a warp parted");
  }
}

}  // namespace nqueens::gpu::warp
