// The commands. Each has a file with its options, its run and its output, thin over the library.
#pragma once

#include "apps/cli/command_line.hpp"
#include "parallel/api/executor.hpp"
#include "parallel/api/score.hpp"

namespace nqueens::app {

/// Tests give `verify` one of these in place of the library's `tally`.
using Tally = std::function<Report(int n, const Options&, const Batch&)>;

void add_solve(CommandLine& line);
void add_list(CommandLine& line);

/// With no executor, the pieces are computed in this process.
void add_count(CommandLine& line, const Executor& execute = nullptr);
void add_estimate(CommandLine& line);
void add_merge(CommandLine& line);
void add_status(CommandLine& line);
void add_verify(CommandLine& line, const Tally& count = tally);
void add_audit(CommandLine& line);
void add_discard(CommandLine& line);
void add_bench(CommandLine& line, const Tamper& tamper = nullptr);
void add_info(CommandLine& line);

}  // namespace nqueens::app
