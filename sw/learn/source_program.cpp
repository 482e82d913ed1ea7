#include "sw/learn/source_program.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace cascore {
namespace {

using Weighted = std::map<int, double>;

/// The shortest run of slots that holds all of the links.
Dot to_dot(int slot, Function function, const Weighted& links) {
  if (links.empty()) return {slot, 0, function, {0.0}};
  Dot dot{slot, links.begin()->first, function, {}};
  dot.weights.resize(links.rbegin()->first - dot.first + 1);
  for (const auto& [from, weight] : links) dot.weights[from - dot.first] = weight;
  return dot;
}

class Flattener {
 public:
  explicit Flattener(int inputs) : successors_(1 + inputs) {}

  /// Adds a net whose units so far are in these slots, and returns the slots of its outputs.
  std::vector<int> add(const Network& network, std::vector<int> units) {
    for (const Hidden& hidden : network.hidden) {
      std::vector<int> added =
          add_layer(hidden.weights, hidden.source ? Function::kLinear : hidden.function, units);
      if (hidden.source) {
        added.insert(added.begin(), 0);
        added = add(hidden.source->network, added);
      }
      units.insert(units.end(), added.begin(), added.end());
    }
    return add_layer(network.outputs, network.output_function, units);
  }

  void finish(SourceProgram& program) {
    program.slots = static_cast<int>(successors_.size());
    program.forward = forward_;
    for (int slot = program.slots - 1; slot > 0; --slot) {
      if (slot >= program.first_output()) successors_[slot][slot] = 1;
      program.backward.push_back(to_dot(slot, Function::kLinear, successors_[slot]));
    }
  }

 private:
  std::vector<int> add_layer(const Eigen::MatrixXd& weights, Function function,
                             const std::vector<int>& units) {
    std::vector<int> slots;
    for (const auto& column : weights.colwise()) {
      const auto slot = static_cast<int>(successors_.size());
      Weighted links;
      for (int unit = 0; unit < column.size(); ++unit) {
        if (column[unit] != 0) successors_[units[unit]][slot] = links[units[unit]] = column[unit];
      }
      forward_.push_back(to_dot(slot, function, links));
      successors_.emplace_back();
      slots.push_back(slot);
    }
    return slots;
  }

  std::vector<Dot> forward_;
  std::vector<Weighted> successors_;
};

}  // namespace

SourceProgram compile(const Network& source) {
  SourceProgram program;
  program.inputs = source.inputs;
  program.outputs = static_cast<int>(source.outputs.cols());
  program.share = 1.0 / program.outputs;

  std::vector<int> units(1 + source.inputs);
  std::ranges::iota(units, 0);
  Flattener flattener(source.inputs);
  flattener.add(source, units);
  flattener.finish(program);
  if (!source.formats) return program;

  const Format format = source.formats->forward_weight();
  program.share = std::max(format.nearest(program.share), format.lsb());
  for (std::vector<Dot>* dots : {&program.forward, &program.backward}) {
    for (Dot& dot : *dots) {
      for (double& weight : dot.weights) weight = format.floor(weight);
    }
  }
  return program;
}

}  // namespace cascore
