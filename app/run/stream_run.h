#pragma once

#include <array>
#include <string>

#include "app/run/engine.h"
#include "sw/exchange/memory_image.h"
#include "sw/model/model.h"
#include "sw/run/table_samples.h"

namespace cascore {

struct StreamResult : EngineResult {
  Settings settings;
  StreamScore score;
};

/// A model as an engine holds it: rounded for a chip, or in floating point.
Model model_on(const Settings& settings, const Model& model, const std::string& name, Notes& notes);

inline constexpr std::array kStreamKeys{"descent",     "engine",      "chip",        "latency",
                                        "open_bursts", "stream_step", "stream_decay"};

/// The settings of a command that takes a model. Throws InputError for a choice of any other key.
Settings stream_settings(const Choices& choices);

/// The same for a stream that learns. A net goes on as it has learned, unless the choices differ.
Settings stream_settings(const Choices& choices, const Network& network);

/// The same for a chip that only answers. It holds the whole net if whole-net descent has learned
/// it, or with `prefers_whole_net` whenever it can.
Settings answer_settings(const Choices& choices, const Network& network, bool prefers_whole_net);

/// The model that model_on() gave, as the stream of these settings takes it. Give its adapted nets
/// to after_stream(). Throws InputError.
Model model_to_stream(const Model& model, const Settings& settings);

/// Loads such a model into the engine, and streams rows through it. The outcome is
/// the adapted net. Throws InputError and ChipFault.
StreamResult run_stream(const Model& model, Settings settings, const Watch& watch,
                        const StreamSource& source, const ProgressCallback& on_progress = {});

/// What run_stream() loads into a chip, for a region at page 0. Throws InputError.
MemoryImage memory_image(const Model& model, Settings settings, Notes& notes);

}  // namespace cascore
