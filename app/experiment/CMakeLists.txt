find_package(Boost 1.74 REQUIRED CONFIG)
find_package(tomlplusplus 3.3 REQUIRED)
find_library(CASCORE_LIBFANN floatfann REQUIRED)

# The built-in experiments are ordinary files, embedded in the order in which they are listed.
set(CASCORE_BUILTIN_EXPERIMENTS "")
foreach(name spirals parity cross crosses translation size rotation vowels splice statlog precision analog)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "builtin/${name}.toml")
  file(READ "builtin/${name}.toml" text)
  string(APPEND CASCORE_BUILTIN_EXPERIMENTS "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(builtin_experiments.cpp.in builtin_experiments.cpp @ONLY)

add_library(
  cascore_experiment STATIC
  "${CMAKE_CURRENT_BINARY_DIR}/builtin_experiments.cpp"
  backprop.cpp
  data_set.cpp
  read_experiment.cpp
  results.cpp
  results_text.cpp
  statistics.cpp
  study.cpp)
target_link_libraries(
  cascore_experiment
  PUBLIC cascore_engines
  PRIVATE fmt::fmt Boost::headers tomlplusplus::tomlplusplus "${CASCORE_LIBFANN}")
target_compile_options(cascore_experiment PRIVATE -O1)
