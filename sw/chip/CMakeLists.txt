# The register map and the memory layout. Firmware needs only this and the driver's core.
add_library(cascore_program STATIC program.cpp)
target_link_libraries(cascore_program PUBLIC cascore_base)
target_compile_options(cascore_program PRIVATE -fno-exceptions -fno-rtti)

add_library(cascore_chip STATIC area.cpp memory_timing.cpp memory_weights.cpp net_image.cpp net_timing.cpp packets.cpp
                                source_image.cpp step_costs.cpp timing.cpp)
target_link_libraries(cascore_chip PUBLIC cascore_program cascore_learn)
