find_package(FastFloat REQUIRED)
find_library(CASCORE_LIBCSV csv REQUIRED)

add_library(
  cascore_data STATIC
  builtin_problems.cpp
  categories.cpp
  cell_text.cpp
  column.cpp
  column_kind.cpp
  csv_writer.cpp
  delimited_file.cpp
  encode_rows.cpp
  encoding.cpp
  encoding_json.cpp
  field_splitter.cpp
  holdout.cpp
  id_check.cpp
  leak_check.cpp
  learn_encoding.cpp
  line_reader.cpp
  live_layout.cpp
  missing_marks.cpp
  pattern_file.cpp
  problem.cpp
  read_table.cpp
  record_sample.cpp
  regression_scaling.cpp
  release_1.cpp
  repeated_rows.cpp
  scaling.cpp
  schema.cpp
  shapes.cpp
  table.cpp
  table_layout.cpp
  table_parts.cpp
  text_table.cpp
  wild_targets.cpp)

target_link_libraries(
  cascore_data
  PUBLIC cascore_base Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt FastFloat::fast_float "${CASCORE_LIBCSV}")

# Without fused multiply-adds, scaling gives the same bits on every CPU.
target_compile_options(cascore_data PRIVATE -ffp-contract=off)

# In a unity build GCC warns of the private types in its reader's state.
set_source_files_properties(delimited_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
