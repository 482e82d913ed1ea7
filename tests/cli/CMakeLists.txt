# The fixture that runs the built program.
add_library(cascore_command_line STATIC command_line.cpp)
target_link_libraries(cascore_command_line PUBLIC cascore_test_support nlohmann_json::nlohmann_json)
target_compile_options(cascore_command_line PRIVATE -O0)
target_compile_definitions(cascore_command_line PUBLIC CASCORE_PROGRAM="$<TARGET_FILE:cascore>")
add_dependencies(cascore_command_line cascore)

cascore_add_test(
  cli_test
  SOURCES analog_test.cpp classes_test.cpp label_delay_test.cpp live_test.cpp model_test.cpp
          regression_test.cpp stages_test.cpp train_test.cpp usage_test.cpp wave_test.cpp waveform.cpp
          whole_net_stream_test.cpp whole_net_test.cpp
  LIBS cascore_command_line)
