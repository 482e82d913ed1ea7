add_library(
  cascore_tb STATIC
  cover.cpp
  disturbance.cpp
  expectation.cpp
  fitting.cpp
  limit_job.cpp
  protocol_checker.cpp
  random_case.cpp
  random_job.cpp
  register_traffic.cpp
  rig.cpp
  rtl_wave.cpp
  scoreboard.cpp
  short_mapping_guard.cpp
  test_job.cpp
  timeline.cpp
  tlm_wave.cpp
  verify.cpp
  victim.cpp
  wave_file.cpp
  wave_window.cpp)
# Verilator's runtime carries GTKWave's FST library.
target_link_libraries(cascore_tb PUBLIC cascore_systemc PRIVATE cascore_files cascore_verilated fmt::fmt)

add_subdirectory(netlist)
add_subdirectory(coverage EXCLUDE_FROM_ALL)
