#include "parallel/setup.hpp"

#include <stdexcept>
#include <string>

#include "parallel/machine.hpp"

namespace nqueens {
namespace {

using std::to_string;

constexpr std::size_t kMiB = std::size_t{1} << 20;

void check_engine(const std::string& name) {
  if (name == "auto" || name == kReference || find_engine(name) != nullptr) return;
  std::string names = "auto, ";
  for (const PlannedEngine& engine : planned_engines()) names.append(engine.name).append(", ");
  throw std::invalid_argument("unknown engine '" + name + "'; choose from " +
                              names.append(kReference));
}

std::vector<int> zero_based(const std::vector<int>& prefix, int n) {
  if (std::ssize(prefix) > n) {
    throw std::invalid_argument("the prefix has " + to_string(prefix.size()) + " columns, but N=" +
                                to_string(n) + " allows at most " + to_string(n));
  }
  std::vector<int> columns;
  for (const int column : prefix) {
    if (column < 1 || column > n) {
      throw std::invalid_argument("prefix column " + to_string(column) + " is not from 1 to " +
                                  to_string(n));
    }
    columns.push_back(column - 1);
  }
  return columns;
}

}  // namespace

Setup::Setup(int size, const Options& options, Engines table)
    : options(options),
      engines(table),
      n(size),
      threads(options.threads == 0 ? usable_threads() : options.threads),
      simd(choose_simd(options.simd)) {
  if (n < 0 || n > kMaxSize) {
    throw std::invalid_argument("N=" + to_string(n) + " is not from 0 to " + to_string(kMaxSize));
  }
  if (threads < 0) {
    throw std::invalid_argument(to_string(threads) + " threads is a negative number");
  }
  check_engine(options.engine);
  prefix = zero_based(options.prefix, n);
}

const PlannedEngine& Setup::planned_engine(std::string_view use) const {
  if (options.engine == kReference) {
    throw std::invalid_argument("the reference engine has no " + std::string(use) +
                                "; choose another");
  }
  return options.engine == "auto" ? fastest_engine(n, engines)
                                  : *find_engine(options.engine, engines);
}

std::size_t Setup::bytes_per_thread(const Plan& plan) const {
  constexpr std::size_t kProgram = 16 * kMiB, kStack = kMiB / 8;
  const std::size_t per_piece = holds_ledger ? 112 : 16;  // a ledger may hold all three plans
  const auto count = static_cast<std::size_t>(threads);
  const std::size_t shared = kProgram + per_piece * plan.pieces() + kStack * count;
  const std::size_t cap = options.memory == 0 ? usable_memory() / 2 : options.memory;
  const auto [least, ample] = plan.footprint();
  // Nobody asked for the default cap, so it gives way as long as the machine has the memory.
  const std::size_t needed = shared + least * count;
  if (options.memory == 0 && cap < needed && needed <= 2 * cap) return least;
  if (cap < needed) {
    throw std::invalid_argument(
        "a memory cap of " +
        (cap < kMiB ? to_string(cap) + " bytes" : to_string(cap / kMiB) + "M") +
        " is too small for N=" + to_string(n) + " on " + to_string(threads) +
        " thread(s); the least that would do is " + to_string((needed + kMiB - 1) / kMiB) + "M");
  }
  return std::min(ample, (cap - shared) / count);
}

}  // namespace nqueens
