find_package(hwy CONFIG REQUIRED)

add_library(nqueens_core OBJECT
  board.cpp count.cpp engines.cpp published.cpp symmetry.cpp
  colour/bases.cpp colour/check.cpp colour/cover.cpp colour/kernel.cpp colour/multiplier.cpp
  colour/plan.cpp colour/recount.cpp colour/task.cpp colour/unit.cpp colour/weights.cpp
  dfs/check.cpp dfs/kernel.cpp dfs/plan.cpp dfs/rows.cpp dfs/scalar.cpp dfs/search.cpp
  dfs/subtasks.cpp
  join/check.cpp join/geometry.cpp join/halves.cpp join/joiner.cpp join/matcher.cpp join/plan.cpp
  join/recount.cpp
  lanes/simd.cpp
  reference/backtrack.cpp)
target_include_directories(nqueens_core PUBLIC include ${PROJECT_SOURCE_DIR})
target_link_libraries(nqueens_core PRIVATE hwy::hwy)
# Vector types cross no function boundary between targets, so notes on their ABI do not apply.
target_compile_options(nqueens_core PRIVATE -Wno-psabi)
