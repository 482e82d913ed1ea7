#include "sw/model/knowledge.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sw/base/input_error.h"
#include "sw/learn/quantise.h"
#include "sw/model/network_json.h"

namespace cascore {
namespace {

/// For each input of the source, the target's input that feeds it, or -1.
std::vector<int> match_inputs(const std::vector<NetworkInput>& wanted,
                              const std::vector<NetworkInput>& offered, const std::string& name,
                              Notes& notes) {
  std::vector<int> matches;
  std::vector<std::string> unmatched;
  for (const NetworkInput& input : wanted) {
    const auto found = std::ranges::find(offered, input.name, &NetworkInput::name);
    matches.push_back(found != offered.end() ? static_cast<int>(found - offered.begin()) : -1);
    if (found == offered.end()) unmatched.push_back(input.name);
  }
  if (unmatched.size() < wanted.size()) {
    if (!unmatched.empty()) {
      notes.push_back(
          fmt::format("source {}: the data lacks {} of its inputs, such as '{}'; they "
                      "start at their average",
                      name, unmatched.size(), unmatched.front()));
    }
    return matches;
  }
  if (wanted.size() > offered.size()) {
    throw InputError(
        fmt::format("source {} does not fit: it has {} inputs, such as '{}', and the data has {}, "
                    "none with such "
                    "a name; give the columns that they share the same names",
                    name, wanted.size(), wanted.front().name, offered.size()));
  }
  notes.push_back(fmt::format(
      "source {}: no input has the name of a column, so its {} inputs start wired by position",
      name, wanted.size()));
  std::ranges::iota(matches, 0);
  return matches;
}

Eigen::MatrixXd direct_wiring(const Encoding& source, const Encoding& target,
                              const std::string& name, Notes& notes) {
  // The names of unnamed columns are made up, and say nothing of what two tables share.
  const auto columns = [](const Encoding& each) { return each.table_width - each.targets.size(); };
  if (!source.has_header && !target.has_header && columns(source) > columns(target)) {
    throw InputError(fmt::format("source {} does not fit: it has {} inputs, and the data has {}",
                                 name, columns(source), columns(target)));
  }
  const std::vector<NetworkInput> wanted = source.network_inputs();
  const std::vector<NetworkInput> offered = target.network_inputs();
  const std::vector<int> matches = match_inputs(wanted, offered, name, notes);
  Eigen::MatrixXd wiring = Eigen::MatrixXd::Zero(1 + std::ssize(offered), std::ssize(wanted));
  for (int input = 0; input < std::ssize(wanted); ++input) {
    if (matches[input] < 0) continue;
    const AffineMap& theirs = wanted[input].map;
    const AffineMap& ours = offered[matches[input]].map;
    wiring(0, input) = theirs.apply(ours.centre);
    wiring(1 + matches[input], input) = ours.spread / theirs.spread;
  }
  return wiring;
}

Network quantised(const Network& network, const std::string& name, const Formats& formats,
                  Notes& notes) {
  QuantiseReport report;
  const std::optional<Network> result = quantise(network, formats, report);
  if (!result) {
    throw InputError(fmt::format(
        "{} has {} neurons, which only whole-net descent has; it runs only with --engine float",
        name, cascore::name(*function_beyond_chip(network))));
  }
  if (report.softened_neurons + report.clipped_weights > 0) {
    notes.push_back(fmt::format(
        "{}: to keep the weights within {}, {} neurons were made less steep and {} weights were "
        "clipped",
        name, -formats.weight.lowest(), report.softened_neurons, report.clipped_weights));
  }
  return *result;
}

}  // namespace

Knowledge offer(const SourceModel& source, const Encoding& target, Function squash,
                const std::optional<Formats>& formats, Notes& notes) {
  const Model model = source.model_for(target);
  if (nesting(model.network) >= kMaxNesting) {
    throw InputError(fmt::format(
        "source {} holds sources {} deep already, which is the limit; it cannot be a source itself",
        source.name, kMaxNesting));
  }
  Network network = in_floating_point(model.network);
  // sigmoid(2 x) is tanh(x) / 2.
  if (network.output_function == Function::kSigmoid) network.outputs /= 2;
  if (squash == Function::kSigmoid) network.outputs *= 2;
  network.output_function = squash;

  Eigen::MatrixXd wiring = direct_wiring(model.encoding, target, source.name, notes);
  if (formats) {
    if (wiring.cwiseAbs().maxCoeff() > formats->weight.highest()) {
      throw InputError(fmt::format(
          "source {} does not fit: its columns are on so different a scale that wiring them needs "
          "a weight of {:.3g}, beyond the chip's {}; check the units, or use --engine float",
          source.name, wiring.cwiseAbs().maxCoeff(), -formats->weight.lowest()));
    }
    wiring = wiring.unaryExpr([&](double weight) { return formats->weight.nearest(weight); });
    network = quantised(network, "source " + source.name, *formats, notes);
  }
  return {std::make_shared<Source>(Source{source.name, std::move(network)}), wiring};
}

std::vector<Knowledge> offer_all(const std::vector<SourceModel>& sources, const Encoding& target,
                                 Function unit, const std::optional<Formats>& formats,
                                 Notes& notes) {
  const Function squash = unit == Function::kSigmoid ? Function::kSigmoid : Function::kTanh;
  std::vector<Knowledge> offered;
  offered.reserve(sources.size());
  for (const SourceModel& source : sources) {
    offered.push_back(offer(source, target, squash, formats, notes));
  }
  return offered;
}

Network network_for_chip(const Model& model, const std::string& name, const Formats& formats,
                         Notes& notes) {
  Network network = model.network;
  if (network.formats == formats) return network;
  // Scaling all the outputs of a classifier by one factor changes no class.
  const double largest = network.outputs.cwiseAbs().maxCoeff();
  if (model.encoding.task == Task::kClassify && largest > formats.weight.highest()) {
    network.outputs *= formats.weight.highest() / largest;
  }
  return quantised(network, name, formats, notes);
}

Network in_floating_point(Network network) {
  network.formats.reset();
  if (network.streamed) network.streamed->remainders.clear();
  for (Hidden& hidden : network.hidden) {
    if (!hidden.source) continue;
    hidden.source = std::make_shared<Source>(
        Source{hidden.source->name, in_floating_point(hidden.source->network)});
  }
  return network;
}

}  // namespace cascore
