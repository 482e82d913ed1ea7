find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)

set(CASCORE_HARNESS_SOURCES rtl/axi_host.cpp rtl/axi_memory.cpp rtl/harness.cpp)
include(verilate.cmake)

# Any other chip is Verilated when it is first used, from sources that the program carries.
file(STRINGS "${PROJECT_SOURCE_DIR}/rtl/files.f" rtl_files REGEX "\\.sv$")
list(TRANSFORM rtl_files PREPEND rtl/)
set(CASCORE_EMBEDDED_SOURCES "")
foreach(file ${rtl_files} rtl/files.f rtl/generated/cascore_chip.svh systemc/rtl/core.h
             systemc/rtl/core.vlt systemc/rtl/core_plugin.cpp.in systemc/rtl/pin.h
             systemc/rtl/verilated_core.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
  file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
  string(APPEND CASCORE_EMBEDDED_SOURCES "{\"${file}\", R\"source(${text})source\"},\n")
endforeach()
list(JOIN CASCORE_VERILATOR_OPTIONS " " CASCORE_VERILATOR_WORDS)
configure_file(rtl/embedded_sources.cpp.in embedded_sources.cpp @ONLY)

add_library(
  cascore_systemc STATIC
  "${CMAKE_CURRENT_BINARY_DIR}/embedded_sources.cpp"
  "${CASCORE_BASE_SOURCE}"
  ${CASCORE_HARNESS_SOURCES}
  analog/analog_arithmetic.cpp
  analog/analog_array.cpp
  analog/die.cpp
  engines.cpp
  platform/direct_memory.cpp
  platform/host.cpp
  platform/memory.cpp
  platform/platform.cpp
  rtl/core.cpp
  rtl/core_cache.cpp
  rtl/rtl_chip.cpp
  rtl/rtl_sources.cpp
  tlm/descent_sequencer.cpp
  tlm/memory_port.cpp
  tlm/networks.cpp
  tlm/neuron_addition.cpp
  tlm/registers.cpp
  tlm/row_buffer.cpp
  tlm/sequencer.cpp
  tlm/shared_weights.cpp
  tlm/stream_port.cpp
  tlm/tlm_chip.cpp)
target_link_libraries(cascore_systemc PUBLIC cascore_driver PkgConfig::SystemC
                      PRIVATE cascore_files cascore_verilated fmt::fmt ${CMAKE_DL_LIBS})
# SystemC needs sc_main even from a program that uses none of it, unless the linker drops unused
# libraries, which it does not under the sanitizers.
target_link_options(cascore_systemc INTERFACE LINKER:--undefined=sc_main)
# Debian builds SystemC as C++17, and the library checks the standard at link time.
target_compile_definitions(cascore_systemc PUBLIC SC_CPLUSPLUS=201703L)
set_source_files_properties(
  analog/analog_arithmetic.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
# It includes Verilator's headers, and their macros.
set_source_files_properties(rtl/core.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
