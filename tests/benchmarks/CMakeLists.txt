add_executable(load_benchmark load_benchmark.cpp)
target_link_libraries(load_benchmark PRIVATE cascore_data fmt::fmt benchmark::benchmark_main)

add_executable(program_benchmark against_fann.cpp commands.cpp cycles.cpp engines.cpp
                                 fann_cascade.cpp main.cpp program.cpp scaling.cpp streams.cpp)
target_link_libraries(program_benchmark PRIVATE cascore_run cascore_test_support
                                                fmt::fmt "${CASCORE_LIBFANN}")
# All that it times is in another program or library.
target_compile_options(program_benchmark PRIVATE -O0)
target_compile_definitions(program_benchmark PRIVATE CASCORE_PROGRAM="$<TARGET_FILE:cascore>")
add_dependencies(program_benchmark cascore)
