# Models for other tools.
function(embed_text file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${name} CONTENT "R\"c(@text@)c\"\n" @ONLY)
endfunction()
embed_text(predictor.c.in predictor.inc)
embed_text(../data/cell_encoder.inc cell_encoder_text.inc)

add_library(cascore_exchange STATIC c_export.cpp fann_export.cpp memory_image.cpp)
target_include_directories(cascore_exchange PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(cascore_exchange PUBLIC cascore_model cascore_program PRIVATE fmt::fmt)
