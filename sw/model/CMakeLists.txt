add_library(
  cascore_model STATIC
  calibration.cpp
  checkpoint.cpp
  document.cpp
  fann_file.cpp
  fann_import.cpp
  knowledge.cpp
  model.cpp
  network_json.cpp
  open_model.cpp
  whole_net_json.cpp)
target_link_libraries(cascore_model PUBLIC cascore_data cascore_learn PRIVATE cascore_files fmt::fmt)
