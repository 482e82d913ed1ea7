cmake_minimum_required(VERSION 4.4)
project(
  cascore
  VERSION 0.1.0
  DESCRIPTION "A hardware core that trains a neural network by itself, and its simulator"
  LANGUAGES CXX)

option(CASCORE_FUZZ "Instrument the parsers for libFuzzer (needs Clang)" OFF)
option(CASCORE_ALL_CHIPS "Build the RTL of tiny and wide now, and not at their first use" ON)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "cascore needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name another with CXX, in a new build folder.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CASCORE_CCACHE ccache)
if(CASCORE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CASCORE_CCACHE}")
endif()

# Imported targets are system includes: their warnings stay out of the build and the linter.
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# Libraries, models, bench, application: each uses only those before it.
add_subdirectory(sw/base)
add_subdirectory(sw/learn)
add_subdirectory(sw/data)
add_subdirectory(sw/model)
add_subdirectory(sw/rules)
add_subdirectory(sw/exchange)
add_subdirectory(sw/chip)
add_subdirectory(sw/driver)
add_subdirectory(sw/run)
add_subdirectory(systemc)
add_subdirectory(tb)
add_subdirectory(app/run)
add_subdirectory(app/experiment)
add_subdirectory(app/sweep)
add_subdirectory(app/report)
add_subdirectory(app/cli)

# Most of the time to compile a part goes into the same templates of the standard library, JSON, fmt,
# Eigen and SystemC, so each is compiled as one file. Private names must differ within a part.
foreach(part IN ITEMS learn data model rules exchange chip driver run systemc tb engines experiment
                      sweep report)
  list(APPEND parts cascore_${part})
endforeach()
set_target_properties(${parts} cascore PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These have no loops that -O3 would help, and it would only make them slower to compile.
foreach(part IN ITEMS model run)
  target_compile_options(cascore_${part} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
foreach(part IN ITEMS rules exchange driver engines)
  target_compile_options(cascore_${part} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

include(cmake/install.cmake)
include(cmake/package.cmake)

# The examples are meant for an installed library. These names let them build in this tree too.
add_library(cascore::cascore ALIAS cascore_run)
add_library(cascore::systemc ALIAS cascore_engines)
add_subdirectory(examples EXCLUDE_FROM_ALL)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
