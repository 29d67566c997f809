# The C library, which is also what the Python package loads.
add_library(nqueens_c SHARED nqueens.cpp)
add_library(nqueens::c ALIAS nqueens_c)
set_target_properties(nqueens_c PROPERTIES OUTPUT_NAME nqueens-c EXPORT_NAME c
  VERSION ${PROJECT_VERSION} SOVERSION 2 INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(nqueens_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(nqueens_c PRIVATE NQUEENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(nqueens_c PRIVATE nqueens_internal)
nqueens_needs(nqueens_c)
target_compile_options(nqueens_c PRIVATE ${nqueens_cold})
target_link_options(nqueens_c PRIVATE LINKER:--as-needed LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# For setup.py: one folder with the library and all that it needs but the C and C++ runtimes.
if(NQUEENS_WHEEL)
  # CMake pads a build's run path with empty entries, and then its own search stops at them. Under
  # conda it would copy the system's libraries. So the final run path is linked in from the start.
  set_target_properties(nqueens_c PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS nqueens_c
    RUNTIME_DEPENDENCIES PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so)"
      DIRECTORIES ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
    LIBRARY DESTINATION .)
endif()
