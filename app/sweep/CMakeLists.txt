add_library(cascore_sweep STATIC digest.cpp grid.cpp journal.cpp ranking.cpp ranking_text.cpp
                                 slurm.cpp sweep.cpp)
target_link_libraries(cascore_sweep PUBLIC cascore_experiment PRIVATE cascore_files fmt::fmt)
# The time goes into the runs, which are compiled elsewhere.
target_compile_options(cascore_sweep PRIVATE -O1)
