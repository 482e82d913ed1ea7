add_library(cascore_test_support STATIC files.cpp)
target_link_libraries(cascore_test_support PUBLIC cascore_base GTest::gmock)
