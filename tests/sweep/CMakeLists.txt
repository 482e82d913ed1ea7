cascore_add_test(
  sweep_test
  SOURCES ranking_test.cpp slurm_test.cpp sweep_test.cpp
  LIBS cascore_command_line cascore_sweep)
target_compile_definitions(
  sweep_test PRIVATE ONE_NODE_SLURM="${CMAKE_CURRENT_SOURCE_DIR}/one_node_slurm.sh")
