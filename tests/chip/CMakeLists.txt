cascore_add_test(chip_test SOURCES area_test.cpp LIBS cascore_chip nlohmann_json::nlohmann_json)
target_compile_definitions(
  chip_test PRIVATE CASCORE_SYNTHESIZED="${CMAKE_CURRENT_SOURCE_DIR}/synthesized.jsonl")
