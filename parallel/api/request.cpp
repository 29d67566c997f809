#include "parallel/api/request.hpp"

#include "parallel/run/request.hpp"

namespace nqueens {

Problem problem_of(int n, const Options& options) { return Question(n, options).problem; }

Ask ask_of(int n, const Options& options) { return Request(n, options).ask; }

Setup setup_of(const Options& options) {
  const Resources resources(options);
  return {resources.threads, resources.simd};
}

NamedEngine engine_named(const std::string& name) {
  const EngineChoice choice(name);
  return {choice.named(), choice.text()};
}

const Engine& plan_for(int n, const Options& options, std::string_view use) {
  const Request request(n, options);
  return request.engine.planned(request.question, use);
}

double forecast_seconds(int n, const Options& options) {
  constexpr int kLargestQuick = 17;     // no plan takes minutes up to here
  constexpr double kCoresPerGpu = 150;  // an H100 is worth 50 at N=24, and 240 at N=30
  if (n <= kLargestQuick) return 0;
  const Request request(n, options);
  if (request.needs_solutions() || request.question.turn) return 0;
  const Resources& resources = request.resources;
  const double cores = resources.gpus.empty()
                           ? std::min(resources.threads, usable_threads())
                           : kCoresPerGpu * static_cast<double>(resources.gpus.size());
  return request.engine.planned(request.question, "plan").forecast(request.question.problem) /
         cores;
}

}  // namespace nqueens
