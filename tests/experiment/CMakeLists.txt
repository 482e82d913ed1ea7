cascore_add_test(
  experiment_test
  SOURCES shapes_test.cpp statistics_test.cpp study_test.cpp
  LIBS cascore_experiment)
