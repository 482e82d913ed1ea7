# Runs on any engine. Like the command line above it, this layer sees everything.
add_library(
  cascore_engines STATIC
  advice.cpp
  engine.cpp
  record.cpp
  run.cpp
  run_json.cpp
  stream_run.cpp)
target_link_libraries(cascore_engines PUBLIC cascore_run cascore_tb PRIVATE fmt::fmt)
