# Chooses the GPU driver, as the object files `gpu_driver` and the libraries `gpu_libraries`.
# nvcc is called directly: CMake's own support cannot be turned on from within a parent project.
find_package(CUDAToolkit 12 QUIET)
if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE AND NOT CMAKE_CROSSCOMPILING)
  set(found ON)
else()
  set(found OFF)
endif()
option(NQUEENS_CUDA "Build the GPU code" ${found})

if(NOT NQUEENS_CUDA)
  add_library(nqueens_no_driver OBJECT ${PROJECT_SOURCE_DIR}/core/gpu/no_driver.cpp)
  target_link_libraries(nqueens_no_driver PRIVATE layer_core_gpu)
  set(gpu_driver $<TARGET_OBJECTS:nqueens_no_driver>)
  return()
endif()
if(NOT found)
  message(FATAL_ERROR " nqueens needs CUDA 12 or later for NQUEENS_CUDA, and found no nvcc")
endif()

# Cards of one generation share their code, and later generations compile the last for themselves.
set(generations 75 80 90)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
  list(APPEND generations 100 120)
endif()
set(NQUEENS_CUDA_GENERATIONS "${generations}" CACHE STRING "The sm_ numbers to compile for")
set(flags -std=c++20 -O3 -lineinfo --expt-relaxed-constexpr --threads 0 -Xcompiler=-fPIC
  -I${PROJECT_SOURCE_DIR} $<$<BOOL:${NQUEENS_WERROR}>:-Werror=all-warnings>)
foreach(number ${NQUEENS_CUDA_GENERATIONS})
  list(APPEND flags -gencode=arch=compute_${number},code=sm_${number})
  set(last ${number})
endforeach()
list(APPEND flags -gencode=arch=compute_${last},code=compute_${last})

set(gpu_driver ${CMAKE_CURRENT_BINARY_DIR}/cuda_driver.o)
file(GLOB headers ${PROJECT_SOURCE_DIR}/core/gpu/*.hpp)
add_custom_command(OUTPUT ${gpu_driver} COMMENT "Building CUDA object core/gpu/cuda_driver.cu.o"
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${flags} -o ${gpu_driver}
    -c ${PROJECT_SOURCE_DIR}/core/gpu/cuda_driver.cu
  DEPENDS ${PROJECT_SOURCE_DIR}/core/gpu/cuda_driver.cu ${headers} COMMAND_EXPAND_LISTS VERBATIM)
set(gpu_libraries ${CUDA_cudart_static_LIBRARY} -ldl -lrt)
