nqueens_find(hwy 1.0.3)
nqueens_find(TBB 2021.5)
nqueens_find(nlohmann_json 3.9)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# The library. Linking it shows the public headers alone.
add_library(nqueens STATIC
  run/budget.cpp host/cgroups.cpp run/classes.cpp checkpoint/dispatcher.cpp api/estimate.cpp host/machine.cpp host/numa.cpp run/ordered.cpp
  run/pieces.cpp api/prefixes.cpp run/request.cpp api/tally.cpp run/team.cpp
  text/lines.cpp api/position.cpp
  api/audit.cpp checkpoint/format.cpp checkpoint/journal.cpp checkpoint/ledger.cpp
  checkpoint/folder.cpp checkpoint/resume.cpp checkpoint/status.cpp checkpoint/summary.cpp
  $<TARGET_OBJECTS:nqueens_core>)
add_library(nqueens::nqueens ALIAS nqueens)
target_compile_features(nqueens PUBLIC cxx_std_20)
target_include_directories(nqueens
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
nqueens_layer(parallel)
nqueens_precompile(nqueens)
target_link_libraries(nqueens PRIVATE
  $<BUILD_INTERFACE:layer_core> $<BUILD_INTERFACE:layer_parallel> Iconv::Iconv
  hwy::hwy TBB::tbb Threads::Threads ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(host/machine.cpp PROPERTIES COMPILE_DEFINITIONS
  "NQUEENS_VERSION=\"${PROJECT_VERSION}\";NQUEENS_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# The same with its internal headers, for this project's programs, tests and benchmarks.
add_library(nqueens_internal INTERFACE)
target_link_libraries(nqueens_internal INTERFACE nqueens layer_core layer_parallel)
