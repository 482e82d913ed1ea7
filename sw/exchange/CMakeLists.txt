# Models for other tools.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS predictor.c.in)
file(READ predictor.c.in predictor)
file(CONFIGURE OUTPUT predictor.inc CONTENT "R\"c(@predictor@)c\"\n" @ONLY)

add_library(cascore_exchange STATIC c_export.cpp fann_export.cpp memory_image.cpp)
target_include_directories(cascore_exchange PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(cascore_exchange PUBLIC cascore_model cascore_program PRIVATE fmt::fmt)
