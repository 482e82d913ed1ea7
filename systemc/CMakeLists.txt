find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)
find_package(verilator 5.006 REQUIRED)
find_package(ZLIB REQUIRED)

# The three named chips, Verilated into one library with one copy of Verilator's runtime.
add_library(cascore_verilated STATIC)
foreach(chip tiny base wide)
  string(TOUPPER ${chip} chip_macro)
  verilate(
    cascore_verilated
    PREFIX V${chip}
    TOP_MODULE cascore_top
    SOURCES rtl/core.vlt
    TRACE_FST TRACE_STRUCTS
    VERILATOR_ARGS -F "${PROJECT_SOURCE_DIR}/rtl/files.f" -DCASCORE_${chip_macro} -O3
                   --timescale 1ns/1ns --x-assign fast --x-initial unique --output-split 0
    OPT_FAST -O2
    OPT_SLOW -O0
    OPT_GLOBAL -O2)
endforeach()
set_target_properties(cascore_verilated PROPERTIES SYSTEM ON)
target_link_libraries(cascore_verilated PUBLIC ZLIB::ZLIB)

add_library(
  cascore_systemc STATIC
  engines.cpp
  platform/direct_memory.cpp
  platform/host.cpp
  platform/memory.cpp
  platform/platform.cpp
  rtl/axi_memory.cpp
  rtl/core.cpp
  rtl/rtl_chip.cpp
  tlm/networks.cpp
  tlm/registers.cpp
  tlm/sequencer.cpp
  tlm/tlm_chip.cpp)
target_link_libraries(cascore_systemc PUBLIC cascore_driver PkgConfig::SystemC
                      PRIVATE cascore_verilated)
# Debian builds SystemC as C++17, and the library checks the standard at link time.
target_compile_definitions(cascore_systemc PUBLIC SC_CPLUSPLUS=201703L)
