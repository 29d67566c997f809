cmake_minimum_required(VERSION 3.22)
project(nqueens VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Fast, checkable N-Queens counter")

option(NQUEENS_BUILD_APPS "Build the programs" ON)
option(NQUEENS_BUILD_C "Build the C library, which the Python package needs" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_BENCH "Build nqueens-bench" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_MPI "Build nqueens-mpi if MPI is found" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_WERROR "Treat warnings as errors" OFF)
option(NQUEENS_FUZZ "Build the libFuzzer targets (Clang)" OFF)
option(NQUEENS_CORE_ONLY "Build core and its tests alone, as for cross-compiling" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${NQUEENS_WERROR}>:-Werror>
  # A parent project that names no build type still gets a fast counter.
  $<$<CONFIG:>:-O3> $<$<CONFIG:>:-DNDEBUG>
  # No symbol is meant to be replaced at run time, so position independence need cost no inlining.
  -fno-semantic-interposition)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 raises it falsely inside std::string
endif()

include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/layers.cmake)
add_subdirectory(core)
if(NOT NQUEENS_CORE_ONLY)
  add_subdirectory(parallel)
  if(NQUEENS_BUILD_APPS)
    add_subdirectory(apps)
  endif()
  if(NQUEENS_BUILD_C)
    add_subdirectory(apps/c)
  endif()
  if(NQUEENS_BUILD_BENCH)
    add_subdirectory(bench)
  endif()
  if(NQUEENS_INSTALL)
    include(scripts/cmake/install.cmake)
  endif()
endif()
if(NQUEENS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
