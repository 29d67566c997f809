nqueens_find(CLI11 2.1)
nqueens_find(fmt 9)
nqueens_find(spdlog 1.10)
nqueens_find(nlohmann_json 3.11)
find_package(OpenSSL 1.1 REQUIRED COMPONENTS Crypto)

add_compile_options(${nqueens_cold})
set(json nlohmann_json::nlohmann_json)
# The readers cannot see the published terms, or what a solution is.
nqueens_folder(apps/readers USES core/text NEEDS fmt::fmt ${json})
target_compile_options(nqueens_apps_readers PRIVATE $<$<CONFIG:Release,>:-O2>)
nqueens_folder(apps/cli USES parallel/api NEEDS CLI11::CLI11 fmt::fmt ${json} spdlog::spdlog)
nqueens_folder(apps/formats USES apps/cli NEEDS fmt::fmt ${json} OpenSSL::Crypto)
nqueens_folder(apps/commands USES apps/formats apps/readers NEEDS fmt::fmt ${json})
set_source_files_properties(commands/list_check.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,>:-O2>)

add_library(nqueens_apps STATIC ${objects})
target_link_libraries(nqueens_apps
  PUBLIC nqueens_internal layer_apps_commands
  PRIVATE OpenSSL::Crypto CLI11::CLI11 fmt::fmt spdlog::spdlog)

add_executable(nqueens_program main.cpp)
set_target_properties(nqueens_program PROPERTIES OUTPUT_NAME nqueens)
target_link_libraries(nqueens_program PRIVATE nqueens_apps)

if(NQUEENS_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(NQUEENS_MPI AND MPI_CXX_FOUND)
  add_library(nqueens_ranks OBJECT mpi/channel.cpp mpi/coordinator.cpp mpi/node.cpp
    mpi/worker.cpp)
  set_target_properties(nqueens_ranks PROPERTIES UNITY_BUILD ${NQUEENS_UNITY})
  nqueens_layer(apps/mpi apps/commands)
  nqueens_needs(nqueens_ranks MPI::MPI_CXX ${json})
  target_link_libraries(nqueens_ranks PUBLIC nqueens_apps layer_apps_mpi MPI::MPI_CXX ${json})
  add_executable(nqueens-mpi mpi/main.cpp)
  target_link_libraries(nqueens-mpi PRIVATE nqueens_ranks)
endif()
