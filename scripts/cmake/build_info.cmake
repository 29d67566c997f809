# Writes HEADER with the commit of SOURCE and the compiler's FLAGS.
execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=*
  WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${HEADER}" @ONLY CONTENT [[
#pragma once
#define NQUEENS_COMMIT "@commit@"
#define NQUEENS_FLAGS R"flags(@FLAGS@)flags"
]])
