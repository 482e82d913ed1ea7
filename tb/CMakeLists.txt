add_library(
  cascore_tb STATIC
  expectation.cpp
  random_job.cpp
  rtl_wave.cpp
  scoreboard.cpp
  test_job.cpp
  timeline.cpp
  tlm_wave.cpp
  verify.cpp
  wave_file.cpp
  wave_window.cpp)
# Verilator's runtime carries GTKWave's FST library.
target_link_libraries(cascore_tb PUBLIC cascore_systemc PRIVATE cascore_files cascore_verilated fmt::fmt)
