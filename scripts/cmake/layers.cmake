# Each folder of core and parallel is a target that can include only the folders that it names. The
# source root is on no target's include path, so any other include does not compile.

# nqueens_layer(FOLDER [USED_FOLDER...]) makes the target layer_FOLDER, with _ for each /. Linking
# it allows the headers of that folder, and of all those that it uses.
function(nqueens_layer folder)
  string(REPLACE / _ name ${folder})
  set(link ${PROJECT_BINARY_DIR}/layers/${name}/${folder})
  cmake_path(GET link PARENT_PATH parent)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${link} SYMBOLIC)
  add_library(layer_${name} INTERFACE)
  target_include_directories(layer_${name} INTERFACE ${PROJECT_BINARY_DIR}/layers/${name})
  foreach(used ${ARGN})
    string(REPLACE / _ used ${used})
    target_link_libraries(layer_${name} INTERFACE layer_${used})
  endforeach()
endfunction()

# nqueens_sources(TARGET FOLDER...) adds every .cpp file under those folders. Most of a build goes
# on reading the same library headers again, so the files of one folder are compiled together.
# Highway includes a kernel once for each instruction set, so a kernel is compiled alone.
function(nqueens_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${NQUEENS_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    foreach(source ${sources})
      file(STRINGS ${source} kernel REGEX "hwy/foreach_target.h")
      if(NOT kernel)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      endif()
    endforeach()
  endforeach()
endfunction()

# nqueens_folder(FOLDER [USES FOLDER...] [NEEDS PACKAGE...] [COLD]) compiles a folder of the library.
# A COLD folder has no loop in which a count spends time, and is optimised less.
function(nqueens_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 its COLD "" "USES;NEEDS")
  string(REPLACE / _ name ${folder})
  nqueens_layer(${folder} ${its_USES})
  add_library(nqueens_${name} OBJECT)
  nqueens_sources(nqueens_${name} ${folder})
  target_link_libraries(nqueens_${name} PRIVATE layer_${name} ${its_NEEDS})
  if(its_COLD)
    target_compile_options(nqueens_${name} PRIVATE ${nqueens_cold})
  endif()
  set(objects ${objects} $<TARGET_OBJECTS:nqueens_${name}> PARENT_SCOPE)
  set(object_targets ${object_targets} nqueens_${name} PARENT_SCOPE)
endfunction()

set(nqueens_cold $<$<CONFIG:Release,>:-O1>)
