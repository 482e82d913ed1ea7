add_executable(load_benchmark load_benchmark.cpp)
target_link_libraries(load_benchmark PRIVATE cascore_data fmt::fmt benchmark::benchmark_main)
