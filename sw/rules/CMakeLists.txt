# Inserted knowledge: rule files, compiled into networks.
add_library(cascore_rules STATIC compile_rules.cpp parse_rules.cpp rule_circuit.cpp rule_tokens.cpp)
target_link_libraries(cascore_rules PUBLIC cascore_model PRIVATE fmt::fmt)
