find_package(GTest REQUIRED)

function(nqueens_unit_tests name library)
  add_executable(${name}-tests ${ARGN})
  target_link_libraries(${name}-tests PRIVATE ${library} GTest::gtest_main)
  target_include_directories(${name}-tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name}-tests PRIVATE NQUEENS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  # The work is in the library, and test code compiles much faster this way.
  target_compile_options(${name}-tests PRIVATE -O1 -Wno-sign-compare)
  add_test(NAME ${name} COMMAND ${name}-tests)
endfunction()

nqueens_unit_tests(core nqueens_core
  core/basics_test.cpp core/colour_test.cpp core/dfs_test.cpp core/join_test.cpp
  core/matcher_test.cpp core/plans_test.cpp)
nqueens_precompile(core-tests <gtest/gtest.h>)
if(NQUEENS_CORE_ONLY)
  return()
endif()
nqueens_unit_tests(parallel nqueens_internal
  parallel/boards_test.cpp parallel/checkpoint_test.cpp parallel/library_test.cpp parallel/pinned_test.cpp)
nqueens_precompile(parallel-tests <gtest/gtest.h>)
if(NQUEENS_BUILD_C)
  nqueens_unit_tests(c nqueens_c apps/c_test.cpp)
endif()
if(NOT NQUEENS_BUILD_APPS)
  return()
endif()
nqueens_unit_tests(apps nqueens_apps apps/commands_test.cpp apps/terms_test.cpp)

# Without NQUEENS_FUZZ these are only compiled, which keeps them from going stale.
foreach(reader board checkpoint terms)
  if(NQUEENS_FUZZ)
    add_executable(fuzz-${reader} fuzz/${reader}.cpp)
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${reader} OBJECT fuzz/${reader}.cpp)
  endif()
  target_link_libraries(fuzz-${reader} PRIVATE nqueens_apps)
endforeach()

# End-to-end tests drive the real programs. Those labelled `optimised` cannot run under sanitizers.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
function(nqueens_program_tests name)
  add_test(NAME programs.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs)
  set_tests_properties(programs.${name} PROPERTIES
    ENVIRONMENT "NQUEENS_BUILD=${PROJECT_BINARY_DIR};MPIEXEC=${MPIEXEC_EXECUTABLE};CXX=${CMAKE_CXX_COMPILER}"
    LABELS "${ARGN}")
endfunction()

nqueens_program_tests(commands)
nqueens_program_tests(batch)
nqueens_program_tests(boards)
nqueens_program_tests(long_runs)
nqueens_program_tests(verify)
nqueens_program_tests(machine optimised)
nqueens_program_tests(docs optimised)
nqueens_program_tests(slurm optimised)
if(TARGET nqueens-mpi)
  add_executable(rogue-rank mpi/rogue.cpp)
  target_link_libraries(rogue-rank PRIVATE nqueens_ranks)
  nqueens_program_tests(mpi optimised)
endif()
if(TARGET nqueens-bench)
  nqueens_program_tests(bench optimised)
endif()
if(NQUEENS_INSTALL)
  nqueens_program_tests(install optimised)
endif()
if(NQUEENS_INSTALL AND NQUEENS_BUILD_C)
  nqueens_program_tests(languages optimised)
endif()
