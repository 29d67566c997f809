# Enforces the table in docs/architecture.md. Each source folder is a target that can include only the
# folders and packages that it names. The source root is on no target's include path, so any other
# folder's header is not found.

# nqueens_needs(TARGET [PACKAGE...]) links these packages, and forbids the others. Their headers are
# always on the system's path, so a name that they all use is poisoned instead.
function(nqueens_needs target)
  set(forbidden "")
  foreach(package hwy=hwy TBB=oneapi nlohmann_json=nlohmann ZLIB=z_stream Iconv=iconv_t CLI11=CLI
      spdlog=spdlog fmt=FMT_VERSION OpenSSL=EVP_MD MPI=MPI_Comm)
    string(REPLACE = ";" package ${package})
    list(POP_FRONT package name)
    if(NOT ";${ARGN}" MATCHES ";${name}::")
      string(APPEND forbidden "#pragma GCC poison ${package}  // docs/architecture.md forbids ${name} here\n")
    endif()
  endforeach()
  set(header ${PROJECT_BINARY_DIR}/layers/${target}.h)
  file(CONFIGURE OUTPUT ${header} CONTENT "${forbidden}")
  target_compile_options(${target} PRIVATE -include${header})
  target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()

# nqueens_layer(FOLDER [USED_FOLDER...]) makes the target layer_FOLDER, with _ for each /. Linking
# it allows the headers of that folder, and of all those that it uses.
function(nqueens_layer folder)
  string(REPLACE / _ name ${folder})
  file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/${folder}/*pp)
  foreach(file ${files})
    file(STRINGS ${file} climbing REGEX "^ *# *include.*\\.\\./")
    if(climbing)
      message(FATAL_ERROR " ${file} must name headers from the source root: ${climbing}")
    endif()
  endforeach()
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

# nqueens_folder(FOLDER [USES FOLDER...] [NEEDS PACKAGE...] [COLD]) compiles a folder.
# A COLD folder has no loop in which a count spends time, and is optimised less.
function(nqueens_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 its COLD "" "USES;NEEDS")
  string(REPLACE / _ name ${folder})
  nqueens_layer(${folder} ${its_USES})
  add_library(nqueens_${name} OBJECT)
  nqueens_sources(nqueens_${name} ${folder})
  target_link_libraries(nqueens_${name} PRIVATE layer_${name})
  nqueens_needs(nqueens_${name} ${its_NEEDS})
  if(its_COLD)
    target_compile_options(nqueens_${name} PRIVATE ${nqueens_cold})
  endif()
  set(objects ${objects} $<TARGET_OBJECTS:nqueens_${name}> PARENT_SCOPE)
  set(object_targets ${object_targets} nqueens_${name} PARENT_SCOPE)
endfunction()

set(nqueens_cold $<$<CONFIG:Release,>:-O1>)
