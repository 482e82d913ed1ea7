cmake_minimum_required(VERSION 4.4)
project(cascore_examples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(cascore 0.1 REQUIRED COMPONENTS systemc)
endif()

add_executable(train train.cpp)
target_link_libraries(train PRIVATE cascore::cascore)

add_executable(platform platform.cpp)
target_link_libraries(platform PRIVATE cascore::systemc)
