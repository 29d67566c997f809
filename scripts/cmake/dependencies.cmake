# nqueens_find(PACKAGE LEAST_VERSION) finds a library's CMake package, or ends in one line.
macro(nqueens_find package least)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND OR ${package}_VERSION VERSION_LESS ${least})
    set(found "none with a CMake package")
    if(${package}_FOUND)
      set(found ${${package}_VERSION})
    endif()
    # The leading blank keeps CMake from wrapping the line.
    message(FATAL_ERROR " nqueens needs ${package} ${least} or later, and found ${found}; "
      "the conda environment in scripts/environment.yml has it")
  endif()
endmacro()
