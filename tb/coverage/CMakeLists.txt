# The program behind `make coverage`: random jobs on a reduced chip that has every feature. Counting
# makes the RTL several times slower, and a small chip reaches its limits and its high bits sooner.
set(reduced_chip
    CASCORE_LANES=6 CASCORE_WORDS=2 CASCORE_MAX_INPUTS=15 CASCORE_MAX_OUTPUTS=7 CASCORE_MAX_NEURONS=15
    CASCORE_MAX_POOL=31 CASCORE_MAX_ROWS=255 CASCORE_BUS_BITS=19 CASCORE_LANE_DEPTH=128
    CASCORE_COUNTER_BITS=33)
list(TRANSFORM reduced_chip PREPEND -D OUTPUT_VARIABLE reduced_chip_options)

find_package(verilator 5.006 REQUIRED)
# CMake cannot regenerate the build until a Verilated target's libraries are built, so it has none.
add_library(cascore_covered STATIC)
target_compile_options(cascore_covered PRIVATE -w)
verilate(
  cascore_covered COVERAGE
  PREFIX Vcovered
  TOP_MODULE cascore_top
  SOURCES "${PROJECT_SOURCE_DIR}/systemc/rtl/core.vlt"
  VERILATOR_ARGS -F "${PROJECT_SOURCE_DIR}/rtl/files.f" ${reduced_chip_options}
                 --assert --timescale 1ns/1ns --output-split 0
  OPT_FAST -O1
  OPT_SLOW -O0
  OPT_GLOBAL -O0)
set_target_properties(cascore_covered PROPERTIES SYSTEM ON)

add_executable(coverage_run coverage_run.cpp)
target_compile_definitions(coverage_run PRIVATE ${reduced_chip})
target_link_libraries(coverage_run PRIVATE cascore_covered cascore_tb fmt::fmt)
