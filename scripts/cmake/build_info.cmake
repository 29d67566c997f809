# Writes OUTPUT, which defines what parallel/host/build.hpp declares.

# `git archive` fills this in. A source tree inside someone else's checkout must not take their commit.
set(commit "$Format:%H$")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=*
    WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT commit MATCHES "^[0-9a-f]+(-dirty)?$")
  set(commit "")
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
namespace nqueens::build {
extern const char* const kVersion = "@VERSION@";
extern const char* const kCommit = "@commit@";
extern const char* const kCompiler = "@COMPILER@";
extern const char* const kFlags = R"flags(@FLAGS@)flags";
}
]])
