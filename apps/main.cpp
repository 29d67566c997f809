#include "apps/cli/program.hpp"
#include "apps/commands/commands.hpp"

int main(int argc, char** argv) {
  using namespace nqueens::app;  // NOLINT(google-build-using-namespace)
  return run_program([&](Output& output) {
    CommandLine line(
        "nqueens", "nqueens 13\nnqueens count 8..16\nnqueens verify\nnqueens help count", "solve");
    add_solve(line);
    add_list(line);
    add_count(line);
    add_estimate(line);
    add_merge(line);
    add_status(line);
    add_verify(line);
    add_audit(line);
    add_discard(line);
    add_bench(line);
    add_info(line);
    line.parse({argv + 1, argv + argc});
    return line.run(output);
  });
}
