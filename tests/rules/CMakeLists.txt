cascore_add_test(
  rules_test
  SOURCES rules_test.cpp
  LIBS cascore_rules fmt::fmt)
