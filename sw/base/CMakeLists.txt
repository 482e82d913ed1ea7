# What every part links: the include root and the project's warnings.
add_library(cascore_base INTERFACE)
target_include_directories(cascore_base INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(cascore_base INTERFACE -Wall -Wextra -Wpedantic ${CASCORE_QUIET_INTRINSICS})

add_library(cascore_files STATIC output_file.cpp shell.cpp)
target_link_libraries(cascore_files PUBLIC cascore_base PRIVATE fmt::fmt)
