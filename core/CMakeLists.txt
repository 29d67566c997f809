nqueens_find(hwy 1.0.3)

add_library(nqueens_core OBJECT
  board/board.cpp plan/branch_plan.cpp plan/branching.cpp basics/count.cpp engines/table.cpp board/problem.cpp board/published.cpp
  plan/subtasks.cpp board/symmetry.cpp
  engines/colour/bases.cpp engines/colour/check.cpp engines/colour/cover.cpp engines/colour/kernel.cpp engines/colour/multiplier.cpp
  engines/colour/plan.cpp engines/colour/recount.cpp engines/colour/task.cpp engines/colour/unit.cpp engines/colour/weights.cpp
  engines/dfs/check.cpp engines/dfs/kernel.cpp engines/dfs/plan.cpp engines/dfs/rows.cpp engines/dfs/scalar.cpp engines/dfs/search.cpp
  engines/fewest/kernel.cpp engines/fewest/search.cpp
  engines/join/check.cpp engines/join/geometry.cpp engines/join/halves.cpp engines/join/joiner.cpp engines/join/matcher.cpp engines/join/plan.cpp
  engines/join/recount.cpp
  lanes/simd.cpp
  engines/reference/backtrack.cpp)
nqueens_layer(core)
nqueens_precompile(nqueens_core)
target_include_directories(nqueens_core PUBLIC include)
target_link_libraries(nqueens_core PUBLIC layer_core PRIVATE hwy::hwy)
# Vector types cross no function boundary between targets, so notes on their ABI do not apply.
target_compile_options(nqueens_core PRIVATE -Wno-psabi)
