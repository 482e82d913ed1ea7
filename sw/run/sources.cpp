#include "sw/run/sources.h"

#include <filesystem>

#include "sw/data/cell_text.h"
#include "sw/rules/compile_rules.h"

namespace cascore {

SourceModel rule_source(const std::string& name, const RuleSet& rules) {
  return {name, [rules](const Encoding& target) { return compile_rules(rules, target); }};
}

SourceModel load_source(const std::string& path) {
  const std::string name = std::filesystem::path(path).stem();
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".rules" || extension == ".txt") return rule_source(name, load_rules(path));
  return {name, [model = load_model(path)](const Encoding& /*target*/) { return model; }};
}

}  // namespace cascore
