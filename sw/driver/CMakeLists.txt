# The part that also runs on a microcontroller.
add_library(cascore_driver_core STATIC driver.cpp)
target_link_libraries(cascore_driver_core PUBLIC cascore_program)
target_compile_options(cascore_driver_core PRIVATE -fno-exceptions -fno-rtti)

add_library(cascore_driver STATIC chip_learner.cpp serial_board.cpp serial_port.cpp)
target_link_libraries(cascore_driver PUBLIC cascore_driver_core cascore_chip PRIVATE fmt::fmt)
