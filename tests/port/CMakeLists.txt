# The memory port alone, at every width, with its assertions on.
find_package(verilator 5.006 REQUIRED)
add_library(cascore_ports STATIC)
foreach(bits 16 32 64 128)
  verilate(
    cascore_ports
    PREFIX Vport${bits}
    TOP_MODULE port_alone
    SOURCES port_alone.sv
    VERILATOR_ARGS -F "${PROJECT_SOURCE_DIR}/rtl/files.f" -DCASCORE_PORT_BITS=${bits} --assert
                   --timescale 1ns/1ns --output-split 0
    OPT_FAST -O0
    OPT_SLOW -O0
    OPT_GLOBAL -O0)
endforeach()
set_target_properties(cascore_ports PROPERTIES SYSTEM ON)

cascore_add_test(
  port_test
  SOURCES port_test.cpp "${PROJECT_SOURCE_DIR}/systemc/rtl/axi_memory.cpp"
  LIBS cascore_ports cascore_chip)
