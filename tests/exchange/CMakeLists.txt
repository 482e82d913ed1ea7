find_library(CASCORE_LIBFANN floatfann REQUIRED)

cascore_add_test(
  exchange_test
  SOURCES export_test.cpp fann_test.cpp peer_faults_test.cpp
  LIBS cascore_engines cascore_command_line fmt::fmt "${CASCORE_LIBFANN}")
target_compile_definitions(exchange_test PRIVATE CASCORE_C_MAIN="${CMAKE_CURRENT_SOURCE_DIR}/print_answers.c")
