# Run by `cmake --install`, since only then is the prefix known. The package goes where that Python
# already looks within the prefix, or else in the usual place for one.
execute_process(COMMAND ${python} -c [[
import site, sys
prefix = sys.argv[1]
usual = "%s/lib/python%d.%d/site-packages" % (prefix, *sys.version_info[:2])
print(next((d for d in site.getsitepackages([prefix]) if d in sys.path and "local" not in d[len(prefix):]), usual), end="")
]] ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE packages COMMAND_ERROR_IS_FATAL ANY)
file(INSTALL ${package} DESTINATION ${packages} PATTERN __pycache__ EXCLUDE PATTERN *.so.* EXCLUDE)
# The library that has just been installed. The build tree's has a run path that may end in an empty
# entry, which stands for the current folder.
cmake_path(ABSOLUTE_PATH library BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
file(INSTALL $ENV{DESTDIR}${library} DESTINATION ${packages}/nqueens RENAME libnqueens-c.so.2 TYPE FILE)
