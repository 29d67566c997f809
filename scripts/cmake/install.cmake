# What `cmake --install` and the .deb hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nqueens)

install(TARGETS nqueens EXPORT nqueens-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/ parallel/include/ TYPE INCLUDE)
install(EXPORT nqueens-targets NAMESPACE nqueens:: DESTINATION ${package_dir})
write_basic_package_version_file(nqueens-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${here}/nqueens-config.cmake ${PROJECT_BINARY_DIR}/nqueens-config-version.cmake
  DESTINATION ${package_dir})

# Its paths are relative to its own place, so the prefix may be chosen at install time.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
find_package(Iconv REQUIRED)
if(NOT Iconv_IS_BUILT_IN)
  set(pc_iconv " -liconv")
endif()
if(gpu_runtime)
  install(FILES ${gpu_runtime} DESTINATION ${CMAKE_INSTALL_LIBDIR}/nqueens RENAME libcudart_static.a)
  set(pc_gpu "\${libdir}/nqueens/libcudart_static.a -ldl -lrt")
endif()
configure_file(${here}/nqueens.pc.in nqueens.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/nqueens.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET nqueens_c)
  install(TARGETS nqueens_c EXPORT nqueens-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY apps/c/include/ TYPE INCLUDE)
  configure_file(${here}/nqueens-c.pc.in nqueens-c.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/nqueens-c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
  if(Python3_FOUND)
    install(CODE "
      set(python \"${Python3_EXECUTABLE}\")
      set(package \"${PROJECT_SOURCE_DIR}/apps/python/nqueens\")
      set(library \"${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:nqueens_c>\")
      include(\"${here}/install_python.cmake\")")
  endif()
endif()

foreach(program nqueens_program nqueens-mpi nqueens-bench)
  if(TARGET ${program})
    # Libraries outside the system's folders, such as conda's, are still found once installed.
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${program})
  endif()
endforeach()
install(PROGRAMS scripts/slurm-count TYPE BIN RENAME nqueens-slurm-count)
install(PROGRAMS scripts/bench-compare scripts/bench-plot scripts/check-record
  scripts/simulate-scaling  DESTINATION ${CMAKE_INSTALL_DATADIR}/nqueens)
install(DIRECTORY scripts/benchlib DESTINATION ${CMAKE_INSTALL_DATADIR}/nqueens PATTERN __pycache__ EXCLUDE)
install(FILES docs/nqueens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES scripts/completion.bash RENAME nqueens
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN nqueens.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The nqueens maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The library is static, so its users link these as well.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libhwy-dev, libtbb-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, python3-matplotlib")
include(CPack)
