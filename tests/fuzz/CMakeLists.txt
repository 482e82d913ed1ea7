# An ordinary build only lists the file, for the linter.
add_library(fuzz_target OBJECT EXCLUDE_FROM_ALL parsers.cpp)
target_link_libraries(fuzz_target PUBLIC cascore_rules)
if(NOT CASCORE_FUZZ)
  return()
endif()

set(sanitizers -fsanitize=address,undefined,fuzzer -fno-sanitize-recover=all)
foreach(target fuzz_target cascore_data cascore_model cascore_rules)
  target_compile_options(${target} PRIVATE -O1 -gline-tables-only ${sanitizers})
endforeach()
add_executable(fuzz_parsers)
target_link_libraries(fuzz_parsers PRIVATE fuzz_target)
target_link_options(fuzz_parsers PRIVATE ${sanitizers})
