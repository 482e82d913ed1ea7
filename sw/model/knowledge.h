#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sw/learn/job.h"
#include "sw/model/model.h"

namespace cascore {

/// What a user gave as `--source`. Rules become a model only once the new net's encoding is known.
struct SourceModel {
  std::string name;
  std::function<Model(const Encoding& target)> model_for;
};

/// Makes a source ready to compete in a net with the `target` encoding.
///
/// Its outputs go through `squash`, tanh or the sigmoid, so that they have the range of the single
/// candidates. The direct wiring matches inputs by name or, if no name matches, by position, and
/// undoes one scaling and applies the other. With `formats` it is all rounded for a chip.
/// Throws InputError if the source does not fit.
Knowledge offer(const SourceModel& source, const Encoding& target, Function squash,
                const std::optional<Formats>& formats, Notes& notes);

/// The same for each source of a run whose single neurons are of this kind.
std::vector<Knowledge> offer_all(const std::vector<SourceModel>& sources, const Encoding& target,
                                 Function unit, const std::optional<Formats>& formats,
                                 Notes& notes);

/// A model's net in a chip's formats, with a note on anything beyond rounding that this cost.
/// `name` is for messages. Throws InputError if the chip cannot hold its neurons.
Network network_for_chip(const Model& model, const std::string& name, const Formats& formats,
                         Notes& notes);

/// The same net, nested ones included, evaluated in floating point.
Network in_floating_point(Network network);

}  // namespace cascore
