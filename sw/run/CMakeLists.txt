find_package(tomlplusplus 3.3 REQUIRED)

# Runs on any engine. Like the command line above it, this layer sees everything.
add_library(
  cascore_run STATIC
  advice.cpp
  assessment.cpp
  balance.cpp
  capacity.cpp
  chip_design.cpp
  defaults.cpp
  engine.cpp
  interrupt.cpp
  pipes.cpp
  plan.cpp
  record.cpp
  resume.cpp
  row_feed.cpp
  run.cpp
  run_json.cpp
  settings.cpp
  sources.cpp
  stream_run.cpp
  stream_score.cpp
  table_samples.cpp
  train.cpp
  workers.cpp)
target_link_libraries(cascore_run PUBLIC cascore_exchange cascore_rules cascore_tb PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
