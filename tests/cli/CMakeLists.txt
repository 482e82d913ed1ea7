cascore_add_test(
  cli_test
  SOURCES command_line.cpp model_test.cpp train_test.cpp usage_test.cpp wave_test.cpp waveform.cpp
  LIBS nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE CASCORE_PROGRAM="$<TARGET_FILE:cascore>")
add_dependencies(cli_test cascore)
