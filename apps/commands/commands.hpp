// The commands, a file each. They are thin over the public library.
#pragma once

#include <functional>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"
#include "parallel/api/score.hpp"
#include "parallel/sharing/dispatcher.hpp"

namespace nqueens::app {

ExitCode run_solve(const Arguments& arguments, Output& output);
ExitCode run_list(const Arguments& arguments, Output& output);
ExitCode run_count(const Arguments& arguments, Output& output);
ExitCode run_estimate(const Arguments& arguments, Output& output);
ExitCode run_merge(const Arguments& arguments, Output& output);
ExitCode run_verify(const Arguments& arguments, Output& output);
ExitCode verify_solutions(const Arguments& arguments, const std::string& path, Output& output);
ExitCode run_audit(const Arguments& arguments, Output& output);
ExitCode run_discard(const Arguments& arguments, Output& output);
ExitCode run_status(const Arguments& arguments, Output& output);
ExitCode run_bench(const Arguments& arguments, Output& output);
ExitCode run_info(const Arguments& arguments, Output& output);

/// Stands in for the library's `tally`.
using Tally = std::function<Report(int n, const Options&, const Batch&)>;

/// An empty executor computes on this machine.
ExitCode count_with(const Executor& execute, const Arguments& arguments, Output& output);
ExitCode bench_with(const Tamper& tamper, const Arguments& arguments, Output& output);
ExitCode verify_with(const Tally& tally, const Arguments& arguments, Output& output);

}  // namespace nqueens::app
