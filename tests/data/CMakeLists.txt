cascore_add_test(
  data_test
  SOURCES encoding_test.cpp problem_test.cpp read_table_test.cpp
  LIBS cascore_data fmt::fmt)
