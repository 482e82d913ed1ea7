# Makes C++ of the named chips: the library cascore_verilated, and CASCORE_BASE_SOURCE.
find_package(verilator 5.006 REQUIRED)
find_package(ZLIB REQUIRED)

set(CASCORE_VERILATOR_OPTIONS -O3 --timescale 1ns/1ns --x-assign fast --x-initial unique
                              --output-split 0)

# A cycle is one long function, and its speed is that of fetching it. -O1 gives the shortest.
add_library(cascore_verilated STATIC)
set(chips base)
if(CASCORE_ALL_CHIPS)
  list(APPEND chips tiny wide)
  set_property(SOURCE rtl/core.cpp APPEND PROPERTY COMPILE_DEFINITIONS CASCORE_ALL_CHIPS)
endif()
foreach(chip IN LISTS chips)
  string(TOUPPER ${chip} chip_macro)
  verilate(
    cascore_verilated
    PREFIX V${chip}
    TOP_MODULE cascore_top
    SOURCES rtl/core.vlt
    TRACE_FST TRACE_STRUCTS
    VERILATOR_ARGS -F "${PROJECT_SOURCE_DIR}/rtl/files.f" -DCASCORE_${chip_macro}
                   ${CASCORE_VERILATOR_OPTIONS}
    OPT_FAST -O1
    OPT_SLOW -O0
    OPT_GLOBAL -O2)
endforeach()
set_target_properties(cascore_verilated PROPERTIES SYSTEM ON)
target_link_libraries(cascore_verilated PUBLIC ZLIB::ZLIB)
# Verilator's tracing and GTKWave's FST library keep words at unaligned addresses.
get_target_property(tracing cascore_verilated SOURCES)
list(FILTER tracing INCLUDE REGEX "(__Trace__[^/]*|verilated_fst_c)\\.cpp$")
set_property(SOURCE ${tracing} APPEND
             PROPERTY COMPILE_OPTIONS $<$<CONFIG:Sanitize>:-fno-sanitize=alignment>)

# The cycle of `base` leaves that library. GCC compiles it twice: first to count its branches in a
# short run, and then with the paths that ran laid end to end, which is a quarter faster.
get_target_property(sources cascore_verilated SOURCES)
set(cycle ${sources})
list(FILTER cycle INCLUDE REGEX "/Vbase(___024root__DepSet_h[0-9a-f]+__0)?\\.cpp$")
list(REMOVE_ITEM sources ${cycle})
set_target_properties(cascore_verilated PROPERTIES SOURCES "${sources}")
list(TRANSFORM cycle REPLACE ".+" "#include \"\\0\"\n")
list(JOIN cycle "" cycle)
set(cycle_options -O1 -Wno-all -Wno-extra -Wno-pedantic)

set(CASCORE_BASE_SOURCE "${CMAKE_CURRENT_BINARY_DIR}/base.cpp")
file(CONFIGURE OUTPUT "${CASCORE_BASE_SOURCE}" CONTENT "${cycle}")
set_source_files_properties("${CASCORE_BASE_SOURCE}" PROPERTIES COMPILE_OPTIONS "${cycle_options}")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  return()
endif()

set(profile_options -fno-tree-vectorize --param=profile-func-internal-id=1)
set(counting "${CMAKE_CURRENT_BINARY_DIR}/counting.cpp")
file(CONFIGURE OUTPUT "${counting}" CONTENT "${cycle}")
set_property(SOURCE "${counting}" PROPERTY COMPILE_OPTIONS
             ${cycle_options} -fprofile-generate ${profile_options})
add_executable(profile_run rtl/profile_run.cpp "${counting}" ${CASCORE_HARNESS_SOURCES})
target_link_libraries(profile_run PRIVATE cascore_driver cascore_verilated gcov)
add_custom_command(
  OUTPUT "${counting}.gcda"
  COMMAND ${CMAKE_COMMAND} -E rm -f "${counting}.gcda"
  COMMAND ${CMAKE_COMMAND} -E env "GCOV_PREFIX=${CMAKE_CURRENT_BINARY_DIR}" GCOV_PREFIX_STRIP=99
          $<TARGET_FILE:profile_run>
  DEPENDS profile_run
  VERBATIM)
set_property(SOURCE "${CASCORE_BASE_SOURCE}" APPEND PROPERTY OBJECT_DEPENDS "${counting}.gcda")
set_property(SOURCE "${CASCORE_BASE_SOURCE}" APPEND PROPERTY COMPILE_OPTIONS
             -fprofile-use ${profile_options} -dumpbase "${counting}")
