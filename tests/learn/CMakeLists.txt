cascore_add_test(
  learn_test
  SOURCES arithmetic_test.cpp array_test.cpp gradient_test.cpp kernels_test.cpp learner_test.cpp
  LIBS cascore_test_jobs hwy::hwy)
