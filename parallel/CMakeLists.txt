nqueens_find(hwy 1.0.3)
nqueens_find(TBB 2021.8)
nqueens_find(nlohmann_json 3.11)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

nqueens_folder(parallel/host USES core/basics core/lanes COLD)
nqueens_folder(parallel/run USES parallel/host core/engines NEEDS TBB::tbb)
nqueens_folder(parallel/evidence USES parallel/run core/text COLD)
nqueens_folder(parallel/checkpoint USES parallel/evidence
  NEEDS nlohmann_json::nlohmann_json ZLIB::ZLIB COLD)
nqueens_folder(parallel/sharing USES parallel/checkpoint COLD)
nqueens_folder(parallel/api USES parallel/sharing NEEDS TBB::tbb COLD)
target_include_directories(layer_parallel_host INTERFACE include)

# The commit is looked up at every build, and the file changes only when the commit does.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
set(write_build_info ${CMAKE_COMMAND} "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DFLAGS=${flags}"
  "-DVERSION=${PROJECT_VERSION}" "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  "-DOUTPUT=${PROJECT_BINARY_DIR}/build_info.cpp" -P ${PROJECT_SOURCE_DIR}/scripts/cmake/build_info.cmake)
execute_process(COMMAND ${write_build_info})
add_custom_target(nqueens_build_info COMMAND ${write_build_info}
  BYPRODUCTS ${PROJECT_BINARY_DIR}/build_info.cpp VERBATIM)

include(${PROJECT_SOURCE_DIR}/scripts/cmake/cuda.cmake)
set(gpu_runtime ${gpu_runtime} PARENT_SCOPE)

# The library. Linking it shows the public headers alone.
add_library(nqueens STATIC ${objects} ${core_objects} ${gpu_driver}
  ${PROJECT_BINARY_DIR}/build_info.cpp)
add_dependencies(nqueens nqueens_build_info)
add_library(nqueens::nqueens ALIAS nqueens)
target_compile_features(nqueens PUBLIC cxx_std_20)
target_include_directories(nqueens
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
target_link_libraries(nqueens PRIVATE Iconv::Iconv hwy::hwy TBB::tbb Threads::Threads ZLIB::ZLIB)
if(gpu_runtime)
  # The installed library has its own copy, since its users may have no CUDA toolkit.
  include(GNUInstallDirs)
  target_link_libraries(nqueens PRIVATE $<BUILD_INTERFACE:${gpu_runtime}>
    $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/nqueens/libcudart_static.a> -ldl -lrt)
endif()

# The same with its internal headers, for this project's programs, tests and benchmarks.
add_library(nqueens_internal INTERFACE)
target_link_libraries(nqueens_internal INTERFACE nqueens layer_parallel_api)
