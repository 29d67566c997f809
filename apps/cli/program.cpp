#include "apps/cli/program.hpp"

#include <csignal>
#include <stdexcept>

#include "apps/cli/log.hpp"
#include "apps/cli/remedies.hpp"
#include "parallel/api/host.hpp"

namespace nqueens::app {
namespace {

template <class Kind>
bool is(const std::exception& error) {
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

}  // namespace

ExitCode exit_code_for(const std::exception& error) {
  if (is<std::invalid_argument>(error)) return kBadInput;
  if (is<CheckFailed>(error)) return kCheckFailed;
  const auto* const failure = dynamic_cast<const std::system_error*>(&error);
  if (failure != nullptr && failure->code() == std::errc::broken_pipe) return kUnfinished;
  return is<Stopped>(error) ? kUnfinished : kFailed;
}

int run_program(const std::function<ExitCode(Output&)>& body) {
  spare_address_space();
  std::signal(SIGPIPE, SIG_DFL);  // whatever the parent left it as
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then a failed write like any other
  try {
    Output output;
    const ExitCode code = body(output);
    output.flush();
    return code;
  } catch (const std::exception& error) {
    log::error(explain(error));
    return exit_code_for(error);
  }
}

}  // namespace nqueens::app
