add_executable(load_benchmark load_benchmark.cpp)
target_link_libraries(load_benchmark PRIVATE cascore_data fmt::fmt benchmark::benchmark_main)

add_executable(engine_benchmark engine_benchmark.cpp)
target_link_libraries(engine_benchmark PRIVATE cascore_run cascore_test_support benchmark::benchmark)
