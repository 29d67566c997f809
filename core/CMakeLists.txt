nqueens_find(hwy 1.0.3)

add_library(nqueens_core OBJECT
  board.cpp branch_plan.cpp branching.cpp count.cpp engines.cpp problem.cpp published.cpp
  subtasks.cpp symmetry.cpp
  colour/bases.cpp colour/check.cpp colour/cover.cpp colour/kernel.cpp colour/multiplier.cpp
  colour/plan.cpp colour/recount.cpp colour/task.cpp colour/unit.cpp colour/weights.cpp
  dfs/check.cpp dfs/kernel.cpp dfs/plan.cpp dfs/rows.cpp dfs/scalar.cpp dfs/search.cpp
  fewest/kernel.cpp fewest/search.cpp
  join/check.cpp join/geometry.cpp join/halves.cpp join/joiner.cpp join/matcher.cpp join/plan.cpp
  join/recount.cpp
  lanes/simd.cpp
  reference/backtrack.cpp)
nqueens_layer(core)
nqueens_precompile(nqueens_core)
target_include_directories(nqueens_core PUBLIC include)
target_link_libraries(nqueens_core PUBLIC layer_core PRIVATE hwy::hwy)
# Vector types cross no function boundary between targets, so notes on their ABI do not apply.
target_compile_options(nqueens_core PRIVATE -Wno-psabi)
