find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

# Reading these headers is about half of the time that a test takes to compile.
file(CONFIGURE OUTPUT no_code.cpp CONTENT "")
add_library(cascore_test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/no_code.cpp")
target_compile_options(cascore_test_headers PRIVATE -O0)
target_link_libraries(cascore_test_headers PRIVATE cascore_base Eigen3::Eigen GTest::gmock)
target_precompile_headers(cascore_test_headers PRIVATE <Eigen/Core> <filesystem> <fstream>
                          <gmock/gmock.h> <nlohmann/json.hpp> <random> <ranges>)

# cascore_add_test(<name> SOURCES <file>... [LIBS <target>...])
# Builds a GoogleTest program and registers each of its tests with CTest. The work is done in the
# libraries, so optimising the tests themselves would cost more time than it saves.
function(cascore_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBS")
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM cascore_test_headers)
  target_link_libraries(${name} PRIVATE ${arg_LIBS} cascore_test_support Eigen3::Eigen
                                        GTest::gtest_main)
  gtest_discover_tests(
    ${name} NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT $<IF:$<CONFIG:Sanitize>,1800,120>)
endfunction()

add_subdirectory(support)
add_subdirectory(data)
add_subdirectory(rules)
add_subdirectory(experiment)
add_subdirectory(learn)
add_subdirectory(chip)
add_subdirectory(units)
add_subdirectory(port)
add_subdirectory(cosim)
add_subdirectory(cli)
add_subdirectory(released)
add_subdirectory(report)
add_subdirectory(sweep)
add_subdirectory(exchange)
add_subdirectory(fuzz)
add_subdirectory(board)
add_subdirectory(benchmarks)
