find_package(CLI11 2.1 REQUIRED)

add_executable(
  cascore
  chip_command.cpp
  console.cpp
  data_command.cpp
  experiment_command.cpp
  export_command.cpp
  main.cpp
  model_inputs.cpp
  options.cpp
  predict_command.cpp
  predictions.cpp
  random_command.cpp
  run_files.cpp
  stream_command.cpp
  summary.cpp
  sweep_command.cpp
  train_command.cpp)
target_link_libraries(cascore PRIVATE cascore_report cascore_files CLI11::CLI11 fmt::fmt)
set_target_properties(cascore PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_options(cascore PRIVATE -O1)
# The parser runs once, and is the slowest file to optimise.
set_source_files_properties(
  options.cpp PROPERTIES COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS CASCORE_VERSION="${PROJECT_VERSION}")
