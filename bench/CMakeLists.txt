nqueens_find(benchmark 1.7)

add_executable(nqueens-bench)
nqueens_sources(nqueens-bench bench)
nqueens_layer(bench)
target_link_libraries(nqueens-bench PRIVATE nqueens_internal layer_bench benchmark::benchmark)
# Google Benchmark wants a unit on its times from 1.8 on, and rejects one before.
target_compile_definitions(nqueens-bench PRIVATE
  NQUEENS_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
