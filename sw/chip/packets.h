#pragma once

#include <span>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/learn/sample_stream.h"

namespace cascore {

/// The words of one AXI4-Stream packet; TLAST goes with the last.
///
/// A sample is a header, the targets, then the inputs. A header with kEndFlag stands alone and ends
/// the run. So does one with kSaveFlag, but the run goes on: whole-net descent saves its net, and
/// then may rescale it. An answer is the outputs.
using Packet = std::vector<Word>;

inline constexpr Word kLearnFlag = 1;
inline constexpr Word kEndFlag = 2;
inline constexpr Word kSaveFlag = 4;

Packet sample_packet(const Sample& sample, const Format& format);
/// What a header with kSaveFlag asks for besides.
Rescaling rescaling_in(Word header);
Packet answer_packet(std::span<const float> outputs, const Format& format);

void read_values(std::span<const Word> words, const Format& format, std::vector<float>& values);

}  // namespace cascore
