#pragma once

#include <span>
#include <vector>

#include "sw/chip/layout.h"
#include "sw/learn/sample_stream.h"

namespace cascore {

/// The words of one AXI4-Stream packet; TLAST goes with the last.
///
/// A sample is a header, the targets, then the inputs. A header with kEndFlag stands alone and ends
/// the run. An answer is the outputs.
using Packet = std::vector<Word>;

inline constexpr Word kLearnFlag = 1;
inline constexpr Word kEndFlag = 2;

Packet sample_packet(const Sample& sample, const Format& format);
Packet answer_packet(std::span<const float> outputs, const Format& format);

void read_values(std::span<const Word> words, const Format& format, std::vector<float>& values);

}  // namespace cascore
