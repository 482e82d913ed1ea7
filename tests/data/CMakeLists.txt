cascore_add_test(
  data_test
  SOURCES cell_test.cpp encoding_test.cpp id_check_test.cpp problem_test.cpp read_table_test.cpp row_choice_test.cpp
  LIBS cascore_data fmt::fmt)

cascore_add_test(tables_test SOURCES tables_test.cpp LIBS cascore_command_line fmt::fmt)
target_compile_definitions(tables_test PRIVATE CASCORE_DATA_MANUAL="${PROJECT_SOURCE_DIR}/docs/data.md")
