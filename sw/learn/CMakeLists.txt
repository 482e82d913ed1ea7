add_library(
  cascore_learn STATIC
  activation.cpp
  fixed_arithmetic.cpp
  float_arithmetic.cpp
  job.cpp
  learner.cpp
  network.cpp
  pass.cpp
  passes.cpp
  quantise.cpp
  schedule.cpp
  shared_weights.cpp
  source_program.cpp)
target_link_libraries(cascore_learn PUBLIC cascore_base Eigen3::Eigen)
# Fused multiply-adds are exact on the fixed-point grid, and twice as fast.
target_compile_options(cascore_learn PRIVATE -ffp-contract=fast -fno-math-errno -fno-trapping-math)
