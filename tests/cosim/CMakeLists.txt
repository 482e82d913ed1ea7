cascore_add_test(
  cosim_test
  SOURCES bus_test.cpp lockstep_test.cpp protocol_test.cpp stages_test.cpp steps_test.cpp
          tlm_descent_test.cpp tlm_memory_test.cpp
  LIBS cascore_test_jobs cascore_tb)
