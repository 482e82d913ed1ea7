# A project of its own, for scripts/check_install.sh: compiles each header that the manual names,
# alone, against an installation.
cmake_minimum_required(VERSION 4.4)
project(cascore_headers LANGUAGES CXX)
find_package(cascore REQUIRED COMPONENTS systemc)

file(READ ../../docs/library.md manual)
string(REGEX MATCHALL "`[^` ]+\\.h`" headers "${manual}")
list(TRANSFORM headers REPLACE "`" "")
list(REMOVE_DUPLICATES headers)
if(NOT headers)
  message(FATAL_ERROR "docs/library.md names no header")
endif()

foreach(header IN LISTS headers)
  string(MAKE_C_IDENTIFIER ${header} name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include \"${header}\"\n")
  add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/${name}.cpp")
  if(header MATCHES "^sw/")
    target_link_libraries(${name} PRIVATE cascore::cascore)
  else()
    target_link_libraries(${name} PRIVATE cascore::systemc)
  endif()
endforeach()
