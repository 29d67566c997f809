# The C library, which is also what the Python package loads.
add_library(nqueens_c SHARED nqueens.cpp)
add_library(nqueens::c ALIAS nqueens_c)
set_target_properties(nqueens_c PROPERTIES OUTPUT_NAME nqueens-c EXPORT_NAME c
  VERSION ${PROJECT_VERSION} SOVERSION 1 INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(nqueens_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(nqueens_c PRIVATE NQUEENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(nqueens_c PRIVATE nqueens_internal)
target_compile_options(nqueens_c PRIVATE ${nqueens_cold})
target_link_options(nqueens_c PRIVATE LINKER:--as-needed LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
