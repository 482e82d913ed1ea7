find_package(tomlplusplus 3.3 REQUIRED)

# From the user's data and settings to a job, and what a run needs around it on any engine.
add_library(
  cascore_run STATIC
  assessment.cpp
  balance.cpp
  capacity.cpp
  chip_design.cpp
  defaults.cpp
  interrupt.cpp
  late_labels.cpp
  pipes.cpp
  plan.cpp
  resume.cpp
  row_feed.cpp
  scatter.cpp
  settings.cpp
  sources.cpp
  stream_score.cpp
  table_samples.cpp
  train.cpp
  whole_net_defaults.cpp
  workers.cpp)
target_link_libraries(cascore_run PUBLIC cascore_exchange cascore_rules cascore_chip PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
