#include "apps/cli/command_line.hpp"
#include "apps/cli/program.hpp"

int main(int argc, char** argv) {
  using namespace nqueens::app;  // NOLINT(google-build-using-namespace)
  return run_program([&](Output& output) {
    const Arguments arguments = parse_command_line({argv + 1, argv + argc}, Program::kPlain);
    return run_command(arguments, output);
  });
}
