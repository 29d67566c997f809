nqueens_find(CLI11 2.1)
nqueens_find(fmt 9)
nqueens_find(spdlog 1.10)
nqueens_find(nlohmann_json 3.11)
find_package(OpenSSL 1.1 REQUIRED COMPONENTS Crypto)

add_compile_options(${nqueens_cold})
add_library(nqueens_apps STATIC)
nqueens_sources(nqueens_apps apps/cli apps/commands apps/formats apps/solutions apps/terms)
nqueens_layer(apps)
target_link_libraries(nqueens_apps
  PUBLIC nqueens_internal layer_apps
  PRIVATE OpenSSL::Crypto CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)

add_executable(nqueens_program main.cpp)
set_target_properties(nqueens_program PROPERTIES OUTPUT_NAME nqueens)
target_link_libraries(nqueens_program PRIVATE nqueens_apps)

if(NQUEENS_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(NQUEENS_MPI AND MPI_CXX_FOUND)
  add_library(nqueens_ranks OBJECT mpi/channel.cpp mpi/coordinator.cpp mpi/greeting.cpp
    mpi/node.cpp mpi/worker.cpp)
  set_target_properties(nqueens_ranks PROPERTIES UNITY_BUILD ${NQUEENS_UNITY})
  target_link_libraries(nqueens_ranks PUBLIC nqueens_apps MPI::MPI_CXX nlohmann_json::nlohmann_json)
  add_executable(nqueens-mpi mpi/main.cpp)
  target_link_libraries(nqueens-mpi PRIVATE nqueens_ranks)
endif()
