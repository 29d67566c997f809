nqueens_find(CLI11 2.1)
nqueens_find(fmt 8)
nqueens_find(spdlog 1.9)
nqueens_find(nlohmann_json 3.9)

add_library(nqueens_apps STATIC
  cli/command_line.cpp cli/interruption.cpp cli/log.cpp cli/output.cpp cli/program.cpp
  cli/progress_bar.cpp cli/values.cpp
  commands/audit.cpp commands/count.cpp commands/estimate.cpp commands/info.cpp commands/list.cpp
  commands/merge.cpp commands/solve.cpp commands/status.cpp commands/verify.cpp
  formats/counts.cpp formats/picture.cpp formats/solutions.cpp formats/text.cpp formats/verdicts.cpp
  terms/cells.cpp terms/collector.cpp terms/header.cpp terms/json.cpp terms/numbers.cpp
  terms/oeis.cpp terms/reader.cpp terms/table.cpp
  text/strings.cpp)
nqueens_layer(apps)
nqueens_precompile(nqueens_apps <fmt/format.h> <nlohmann/json.hpp>)
target_link_libraries(nqueens_apps
  PUBLIC nqueens_internal layer_apps
  PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)

add_executable(nqueens_program main.cpp)
set_target_properties(nqueens_program PROPERTIES OUTPUT_NAME nqueens)
target_link_libraries(nqueens_program PRIVATE nqueens_apps)

if(NQUEENS_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(NQUEENS_MPI AND MPI_CXX_FOUND)
  add_library(nqueens_ranks OBJECT mpi/channel.cpp mpi/node.cpp)
  target_link_libraries(nqueens_ranks PUBLIC nqueens_apps MPI::MPI_CXX nlohmann_json::nlohmann_json)
  add_executable(nqueens-mpi mpi/coordinator.cpp mpi/main.cpp mpi/worker.cpp)
  target_link_libraries(nqueens-mpi PRIVATE nqueens_ranks)
endif()
