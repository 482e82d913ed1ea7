add_library(
  cascore_tb STATIC
  checkers/expectation.cpp
  checkers/net_scoreboard.cpp
  checkers/pool_scoreboard.cpp
  checkers/protocol_checker.cpp
  checkers/scoreboard.cpp
  coverage/cover.cpp
  coverage/net_cover.cpp
  random_case.cpp
  rig.cpp
  stimulus/disturbance.cpp
  stimulus/job_sizing.cpp
  stimulus/job_to_disturb.cpp
  stimulus/limit_job.cpp
  stimulus/random_job.cpp
  stimulus/random_net_job.cpp
  stimulus/register_traffic.cpp
  stimulus/test_job.cpp
  timeline.cpp
  verify.cpp
  waveforms/rtl_wave.cpp
  waveforms/short_mapping_guard.cpp
  waveforms/tlm_wave.cpp
  waveforms/wave_file.cpp
  waveforms/wave_window.cpp)
# Verilator's runtime carries GTKWave's FST library.
target_link_libraries(cascore_tb PUBLIC cascore_systemc PRIVATE cascore_files cascore_verilated fmt::fmt)

add_subdirectory(netlist)
# CMake runs Verilator when it configures, even for a target that is not built.
if(CASCORE_ALL_CHIPS)
  add_subdirectory(coverage EXCLUDE_FROM_ALL)
endif()
