# Most of a build goes on reading the same library headers for each file, so a large target reads
# them once. scripts/lint turns this off, and so still finds a missing #include.

# nqueens_precompile(TARGET [HEADER...]): the common standard headers, and any others.
function(nqueens_precompile target)
  # GCC forgets the pragmas of a precompiled <string>, and its optimiser then warns falsely.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_BUILD_TYPE MATCHES "^(Debug|None)$")
    return()
  endif()
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <random> <stop_token>
    <string> <vector> ${ARGN})
endfunction()
