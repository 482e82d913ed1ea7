# What every part links: the include root and the project's warnings.
add_library(cascore_base INTERFACE)
target_include_directories(cascore_base INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(cascore_base INTERFACE -Wall -Wextra -Wpedantic)
