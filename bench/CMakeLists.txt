nqueens_find(benchmark 1.6)

# The commit is looked up at every build; the header changes only when it does.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
set(write_build_info ${CMAKE_COMMAND} "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DFLAGS=${flags}"
  "-DHEADER=${CMAKE_CURRENT_BINARY_DIR}/build_info.hpp"
  -P ${PROJECT_SOURCE_DIR}/scripts/cmake/build_info.cmake)
execute_process(COMMAND ${write_build_info})
add_custom_target(nqueens_build_info COMMAND ${write_build_info} BYPRODUCTS build_info.hpp VERBATIM)

add_executable(nqueens-bench harness.cpp jobs.cpp kernels.cpp main.cpp)
add_dependencies(nqueens-bench nqueens_build_info)
target_include_directories(nqueens-bench PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(nqueens-bench PRIVATE nqueens_internal benchmark::benchmark)
# Google Benchmark wants a unit on its times from 1.8 on, and rejects one before.
target_compile_definitions(nqueens-bench PRIVATE
  NQUEENS_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
