add_library(fuzzed_parsers STATIC parsers.cpp)
target_link_libraries(fuzzed_parsers PUBLIC cascore_sweep PRIVATE cascore_test_support)
target_compile_options(fuzzed_parsers PRIVATE -O0)

cascore_add_test(fuzz_seeds_test SOURCES seeds_test.cpp LIBS fuzzed_parsers)
target_compile_definitions(fuzz_seeds_test PRIVATE CASCORE_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

# An ordinary build only lists the file, for the linter.
add_library(fuzz_hooks OBJECT EXCLUDE_FROM_ALL libfuzzer_hooks.cpp)
target_link_libraries(fuzz_hooks PUBLIC fuzzed_parsers)
if(NOT CASCORE_FUZZ)
  return()
endif()

add_executable(fuzz_parsers)
target_link_libraries(fuzz_parsers PRIVATE fuzz_hooks)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_link_options(fuzz_parsers PRIVATE ${sanitizers} -fsanitize=fuzzer)
# The parsers steer the fuzzer. What lies behind them is only watched.
foreach(part data model rules exchange run experiment sweep learn chip program)
  target_compile_options(cascore_${part} PRIVATE -O1 -gline-tables-only ${sanitizers})
  if(NOT part MATCHES "learn|chip|program")
    target_compile_options(cascore_${part} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endforeach()
