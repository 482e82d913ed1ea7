# What every part links: the include root and the project's warnings.
add_library(cascore_base INTERFACE)
target_include_directories(cascore_base INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(cascore_base INTERFACE -Wall -Wextra -Wpedantic)
# Left alone, Eigen aligns and frees its matrices as the instruction set suggests, and a user's code
# may be built for another one than the library.
target_compile_definitions(cascore_base INTERFACE EIGEN_MAX_ALIGN_BYTES=64
                                                  EIGEN_MAX_STATIC_ALIGN_BYTES=64)

add_library(cascore_files STATIC output_file.cpp shell.cpp)
target_link_libraries(cascore_files PUBLIC cascore_base PRIVATE fmt::fmt)
