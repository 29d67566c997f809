# A user's project. It takes nqueens from a git URL if given one, and otherwise as installed.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(NQUEENS_URL)
  include(FetchContent)
  FetchContent_Declare(nqueens GIT_REPOSITORY ${NQUEENS_URL} GIT_TAG ${NQUEENS_TAG})
  FetchContent_MakeAvailable(nqueens)
else()
  find_package(nqueens REQUIRED)
endif()

add_executable(app main.cpp)
target_link_libraries(app PRIVATE nqueens::nqueens)
