# The shortest bit that the board allows, so that copying its memory takes few cycles.
set(divisor 4)

add_library(cascore_verilated_board STATIC)
verilate(
  cascore_verilated_board
  PREFIX Vboard
  TOP_MODULE cascore_board
  SOURCES "${PROJECT_SOURCE_DIR}/rtl/board/cascore_board.sv"
  VERILATOR_ARGS -F "${PROJECT_SOURCE_DIR}/rtl/files.f" -y "${PROJECT_SOURCE_DIR}/rtl/board"
                 -DCASCORE_TINY -GDivisor=${divisor} -Wall -O3 --x-initial unique --output-split 0
  OPT_FAST -O2
  OPT_SLOW -O0)
set_target_properties(cascore_verilated_board PROPERTIES SYSTEM ON)

add_executable(simulated_board simulated_board.cpp)
target_compile_definitions(simulated_board PRIVATE CASCORE_BOARD_DIVISOR=${divisor})
target_link_libraries(simulated_board PRIVATE cascore_base cascore_verilated_board)

cascore_add_test(board_test SOURCES board_test.cpp LIBS cascore_command_line)
target_compile_definitions(
  board_test
  PRIVATE CASCORE_SIMULATED_BOARD="$<TARGET_FILE:simulated_board>"
          CASCORE_CHIP_FILES="${PROJECT_SOURCE_DIR}/chips")
add_dependencies(board_test simulated_board)
