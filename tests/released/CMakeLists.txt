cascore_add_test(released_test SOURCES released_test.cpp LIBS cascore_command_line)
target_compile_definitions(released_test PRIVATE CASCORE_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}")
