cascore_add_test(report_test SOURCES browser_test.cpp contents_test.cpp LIBS cascore_command_line)
target_compile_definitions(report_test PRIVATE BROWSER="${PROJECT_SOURCE_DIR}/scripts/browser.sh")
