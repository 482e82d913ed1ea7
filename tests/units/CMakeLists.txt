find_package(verilator 5.006 REQUIRED)
add_library(cascore_arithmetic_units STATIC)
verilate(
  cascore_arithmetic_units
  PREFIX Vunits
  TOP_MODULE arithmetic_units
  SOURCES arithmetic_units.sv
  VERILATOR_ARGS -F "${PROJECT_SOURCE_DIR}/rtl/files.f" --timescale 1ns/1ns
  OPT_FAST -O2
  OPT_SLOW -O0
  OPT_GLOBAL -O0)
set_target_properties(cascore_arithmetic_units PROPERTIES SYSTEM ON)

cascore_add_test(units_test SOURCES units_test.cpp LIBS cascore_arithmetic_units)
