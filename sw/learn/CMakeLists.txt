add_library(
  cascore_learn STATIC
  activation.cpp
  fixed_arithmetic.cpp
  float_arithmetic.cpp
  job.cpp
  learner.cpp
  network.cpp
  passes.cpp
  published_recipe.cpp
  quantise.cpp
  row_blocks.cpp
  schedule.cpp
  shared_weights.cpp
  simd/array.cpp
  simd/kernels.cpp
  source_program.cpp
  whole_net/column_ranges.cpp
  whole_net/descent_schedule.cpp
  whole_net/layers.cpp
  whole_net/net_learner.cpp
  whole_net/recipe.cpp
  whole_net/stream.cpp)
target_link_libraries(cascore_learn PUBLIC cascore_base Eigen3::Eigen PRIVATE hwy::hwy)
# Fused multiply-adds stand where they are written, so that no build rounds otherwise.
target_compile_options(cascore_learn PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
# The kernels keep arrays of vectors, which needs a length that is known when compiling.
target_compile_definitions(
  cascore_learn PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Highway includes each of these again for every instruction set.
set_source_files_properties(simd/array.cpp simd/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
