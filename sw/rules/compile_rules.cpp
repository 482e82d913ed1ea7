#include "sw/rules/compile_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sw/data/categories.h"
#include "sw/data/cell_text.h"
#include "sw/rules/rule_circuit.h"

namespace cascore {
namespace {

/// How sharply a rule decides.
struct Sharpness {
  double strength;  ///< A clear case comes out as tanh of this.
  double margin;    ///< A number is a clear case this far from its bound, as part of its range.
};

constexpr Sharpness kCrisp{6, 0.0005};
constexpr Sharpness kFuzzy{2, 0.1};

std::string list_some(const std::vector<std::string>& names) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> shown;
  for (const std::string& name : std::span(names).first(std::min(names.size(), kMostListed))) {
    shown.push_back(excerpt(name));
  }
  return fmt::format("{}{}", fmt::join(shown, ", "), names.size() > kMostListed ? ", ..." : "");
}

class Compiler {
 public:
  Compiler(const RuleSet& set, const Encoding& target)
      : set_(set), target_(target), circuit_(target.input_count()) {
    std::size_t first = 0;
    for (const InputColumn& input : target.inputs) {
      header_.columns.emplace_back(input.name);
      first_inputs_.push_back(std::exchange(first, first + input.width()));
    }
  }

  Model compile() {
    for (const Rule& rule : set_.rules) {
      rule_ = &rule;
      truths_.push_back(truth_of(rule.claim));
      if (rule.output) circuit_.add_output(truths_.back(), sharpness().strength);
    }
    Circuit::Pruned pruned = circuit_.pruned();
    return {encoding_of(pruned.inputs), std::move(pruned.network)};
  }

 private:
  /// A column of the target, and the network input at which its signals start.
  struct Subject {
    const InputColumn& column;
    std::size_t first_input;
  };

  [[nodiscard]] const Sharpness& sharpness() const { return rule_->fuzzy ? kFuzzy : kCrisp; }

  [[noreturn]] void fail(const Phrase& place, std::string_view cause) const {
    refuse_rule(set_.source, place, cause);
  }

  Signal sign_of(const Signal& sum, double margin) {
    if (circuit_.neurons() >= kMaxRuleNeurons) {
      fail(rule_->name, fmt::format("the rules need more than {} neurons; split them among files",
                                    kMaxRuleNeurons));
    }
    return circuit_.sign_of(sum, margin, sharpness().strength);
  }

  Signal truth_of(const Claim& claim) {
    using Kind = Claim::Kind;
    if (claim.kind == Kind::kRule) return truths_[claim.number];
    if (claim.kind == Kind::kNot) return -1 * truth_of(claim.parts.front());
    if (claim.kind == Kind::kAtLeast) {
      std::vector<Signal> parts;
      parts.reserve(claim.parts.size());
      for (const Claim& part : claim.parts) parts.push_back(truth_of(part));
      return at_least(claim.number, parts);
    }
    const Subject subject = find(claim.column);
    const bool numeric = subject.column.categories.empty();
    if (claim.kind == Kind::kAmong) {
      return numeric ? among_numbers(subject, claim.values)
                     : among_categories(subject, claim.values);
    }
    if (!numeric) {
      fail(claim.column, fmt::format("{} holds categories, which have no order; use '=' or 'in'",
                                     excerpt(subject.column.name)));
    }
    return beyond(subject, claim.values.front(), claim.kind == Kind::kAbove ? 1 : -1,
                  !rule_->fuzzy);
  }

  /// With k of m truths at +1 and the others at -1, their sum is 2k - m.
  Signal at_least(std::size_t count, const std::vector<Signal>& parts) {
    if (parts.size() == 1) return parts.front();
    Signal sum = Signal::constant(static_cast<double>(parts.size() + 1) - 2.0 * count);
    for (const Signal& part : parts) sum += part;
    return sign_of(sum, 1);
  }

  /// Whether a column is past a bound in `direction`, +1 or -1. At the bound itself this is false
  /// if `strict`, and otherwise half true.
  Signal beyond(const Subject& subject, const Phrase& bound, double direction, bool strict) {
    const InputColumn& column = subject.column;
    const auto value = parse_number(bound.text);
    if (!value) {
      fail(bound, fmt::format("{} holds numbers, and {} is not one", excerpt(column.name),
                              excerpt(bound.text)));
    }
    const double margin = sharpness().margin * (column.greatest - column.least) / column.map.spread;
    const Signal excess = direction * (Signal::input(subject.first_input) +
                                       Signal::constant(-column.map.apply(*value)));
    return sign_of(excess + Signal::constant(strict ? -margin : 0), margin);
  }

  Signal among_numbers(const Subject& subject, const std::vector<Phrase>& values) {
    std::vector<Signal> matches;
    matches.reserve(values.size());
    for (const Phrase& value : values) {
      matches.push_back(at_least(
          2, {-1 * beyond(subject, value, 1, true), -1 * beyond(subject, value, -1, true)}));
    }
    return at_least(1, matches);
  }

  Signal among_categories(const Subject& subject, const std::vector<Phrase>& values) {
    std::set<std::size_t> chosen;
    for (const Phrase& value : values) chosen.insert(category_of(subject.column, value));
    // At most one category is present, so their truths add up without a neuron.
    Signal truth = Signal::constant(static_cast<double>(chosen.size()) - 1);
    for (const std::size_t category : chosen) truth += is_category(subject, category);
    return truth;
  }

  Signal is_category(const Subject& subject, std::size_t category) {
    if (subject.column.width() > 1) return Signal::input(subject.first_input + category);
    // Two categories share one input, which is 0 for a cell that is neither.
    const double direction = category == 0 ? -1 : 1;
    return sign_of(direction * Signal::input(subject.first_input) + Signal::constant(-0.5), 0.5);
  }

  [[nodiscard]] std::size_t category_of(const InputColumn& column, const Phrase& value) const {
    const Column cell = Column::of_texts(column.name, {value.text});
    const int category = LabelMatcher(cell, column.categories).match(0);
    if (category == LabelMatcher::kNoMatch) {
      fail(value,
           fmt::format("{} has no category {} in the training rows; it has {}",
                       excerpt(column.name), excerpt(value.text), list_some(column.categories)));
    }
    return category;
  }

  [[nodiscard]] Subject find(const Phrase& name) const {
    if (const auto column = header_.find_column(name.text)) {
      return {target_.inputs[*column], first_inputs_[*column]};
    }
    std::vector<std::string> names;
    std::ranges::transform(target_.inputs, std::back_inserter(names), &InputColumn::name);
    fail(name, fmt::format("the data has no input column {}; its inputs are {}", excerpt(name.text),
                           list_some(names)));
  }

  /// A column for each network input in use, so that a category comes without the rest of its kind.
  [[nodiscard]] Encoding encoding_of(const std::vector<std::size_t>& used) const {
    const std::vector<NetworkInput> all = target_.network_inputs();
    Encoding encoding;
    encoding.task = Task::kRegress;
    for (const std::size_t index : used) {
      const auto& [name, map] = all[index];
      encoding.inputs.push_back({name,
                                 encoding.table_width++,
                                 {},
                                 map,
                                 map.centre,
                                 map.invert(-kInputLimit),
                                 map.invert(kInputLimit)});
    }
    for (const Rule& rule : set_.rules) {
      if (rule.output) encoding.targets.push_back({rule.name.text, encoding.table_width++, {}});
    }
    return encoding;
  }

  const RuleSet& set_;
  const Encoding& target_;
  Table header_{"", {}};  // the target's input columns, to find names in as any table does
  std::vector<std::size_t> first_inputs_;
  Circuit circuit_;
  std::vector<Signal> truths_;  // of the rules so far
  const Rule* rule_ = nullptr;
};

}  // namespace

Model compile_rules(const RuleSet& rules, const Encoding& target) {
  return Compiler(rules, target).compile();
}

}  // namespace cascore
