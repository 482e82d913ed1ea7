add_library(cascore_test_support STATIC files.cpp)
target_link_libraries(cascore_test_support PUBLIC cascore_base GTest::gmock)

add_library(cascore_test_jobs STATIC jobs.cpp)
target_link_libraries(cascore_test_jobs PUBLIC cascore_tb)
target_compile_options(cascore_test_jobs PRIVATE -O1)
