# Run by scripts/netlist.py and scripts/mutate.py, which build the netlists.
add_executable(netlist_bench EXCLUDE_FROM_ALL cases.cpp icarus_core.cpp main.cpp)
target_compile_options(netlist_bench PRIVATE -O1)
target_link_libraries(netlist_bench PRIVATE cascore_tb fmt::fmt ${CMAKE_DL_LIBS})
