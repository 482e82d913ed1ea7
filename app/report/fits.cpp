#include "app/report/fits.h"

#include <nlohmann/json.hpp>
#include <ranges>

namespace cascore {

void add_fit(nlohmann::ordered_json& report, const std::string& part, const Scatter& scatter,
             const Encoding& encoding) {
  constexpr int kMostTargets = 32;
  if (scatter.points().empty()) return;
  const std::vector<std::string> names = encoding.decoded_names();
  for (const auto [target, name] : names | std::views::take(kMostTargets) | std::views::enumerate) {
    auto& fit = report["fits"][target];
    fit["target"] = name;
    auto& pairs = fit["parts"][part];
    for (const auto& [actual, predicted] : scatter.points()) {
      pairs.push_back({actual[target], predicted[target]});
    }
  }
}

}  // namespace cascore
