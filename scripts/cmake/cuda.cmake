# Chooses the GPU driver, as the object file `gpu_driver`. With CUDA, `gpu_runtime` is NVIDIA's static
# library. nvcc is called directly: CMake's own support cannot be turned on from within a parent project.
set(NQUEENS_CUDA AUTO CACHE STRING "Build the GPU code: ON, OFF, or AUTO if it compiles")
string(TOUPPER "${NQUEENS_CUDA}" cuda_wanted)
if(cuda_wanted STREQUAL "")
  set(cuda_wanted AUTO)
elseif(NOT cuda_wanted MATCHES "^(AUTO|ON|OFF|1|0|YES|NO|TRUE|FALSE)$")
  message(FATAL_ERROR " nqueens needs NQUEENS_CUDA to be AUTO, ON or OFF, not ${NQUEENS_CUDA}")
endif()

set(cuda_source ${PROJECT_SOURCE_DIR}/core/gpu/cuda_driver.cu)
set(cuda_flags -std=c++20 -O3 -lineinfo --expt-relaxed-constexpr -Xcompiler=-fPIC
  -I${PROJECT_SOURCE_DIR})

# Sets `obstacle` to the reason why the toolkit cannot build the GPU code, or to nothing. Each nvcc
# refuses some compilers and C libraries, so the only sure test is to compile the real file.
function(nqueens_try_cuda obstacle)
  set(${obstacle} "" PARENT_SCOPE)
  if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
    set(${obstacle} "no CUDA toolkit of version 12 or later was found" PARENT_SCOPE)
    return()
  endif()
  if(NOT CUDA_cudart_static_LIBRARY)
    set(${obstacle} "the CUDA toolkit has no libcudart_static.a" PARENT_SCOPE)
    return()
  endif()
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${cuda_flags}
      -gencode=arch=compute_80,code=compute_80 -c ${cuda_source} -o cuda_trial.o
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(failed)
    string(REGEX MATCH "(error|fatal)[^\n]*" first_error "${said}")
    set(${obstacle} "nvcc ${CUDAToolkit_VERSION} cannot compile it: ${first_error}" PARENT_SCOPE)
  endif()
endfunction()

if(NOT cuda_wanted)
  set(cuda_obstacle "NQUEENS_CUDA was OFF")
elseif(CMAKE_CROSSCOMPILING)
  set(cuda_obstacle "it cannot be cross-compiled")
else()
  find_package(CUDAToolkit 12 QUIET)
  nqueens_try_cuda(cuda_obstacle)
endif()

if(cuda_obstacle)
  if(cuda_wanted AND NOT cuda_wanted STREQUAL "AUTO")
    message(FATAL_ERROR " nqueens needs GPU code, since NQUEENS_CUDA is ON, but ${cuda_obstacle}")
  endif()
  message(STATUS "nqueens is built without GPU code: ${cuda_obstacle}")
  set(reason_file ${CMAKE_CURRENT_BINARY_DIR}/gpu_reason.cpp)
  file(CONFIGURE OUTPUT ${reason_file} @ONLY CONTENT [[
#include "core/gpu/no_driver.cpp"
const char* const nqueens::gpu::kObstacle = R"reason(@cuda_obstacle@)reason";
]])
  add_library(nqueens_no_driver OBJECT ${reason_file})
  target_link_libraries(nqueens_no_driver PRIVATE layer_core_gpu)
  set(gpu_driver $<TARGET_OBJECTS:nqueens_no_driver>)
  return()
endif()

# Cards of one generation share their code. The driver compiles PTX for any other card: that of the
# last generation for later ones, and that of sm_80 for Jetsons, which cannot run a desktop's code.
set(generations 75 80 90)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
  list(APPEND generations 100 120)
endif()
if(NQUEENS_CUDA_GENERATIONS)
  set(generations ${NQUEENS_CUDA_GENERATIONS})
endif()
list(APPEND cuda_flags --threads 0 $<$<BOOL:${NQUEENS_WERROR}>:-Werror=all-warnings>)
foreach(number ${generations})
  list(APPEND cuda_flags -gencode=arch=compute_${number},code=sm_${number})
endforeach()
list(GET generations -1 last)
foreach(number 80 ${last})
  list(APPEND cuda_flags -gencode=arch=compute_${number},code=compute_${number})
endforeach()
list(REMOVE_DUPLICATES cuda_flags)

set(gpu_driver ${CMAKE_CURRENT_BINARY_DIR}/cuda_driver.o)
file(GLOB headers ${PROJECT_SOURCE_DIR}/core/gpu/*.hpp)
add_custom_command(OUTPUT ${gpu_driver} COMMENT "Building CUDA object core/gpu/cuda_driver.cu.o"
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${cuda_flags} -o ${gpu_driver} -c ${cuda_source}
  DEPENDS ${cuda_source} ${headers} ${CUDAToolkit_NVCC_EXECUTABLE} COMMAND_EXPAND_LISTS VERBATIM)
file(REAL_PATH ${CUDA_cudart_static_LIBRARY} gpu_runtime)
