#include "sw/model/fann_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/data/field_splitter.h"

namespace cascore {
namespace {

using Words = std::vector<std::string_view>;

/// Removes the text up to the first of `ends`, and that too, and returns it trimmed.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return trim(taken);
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// One `key=value` line.
struct Field {
  std::string_view key;
  std::string_view value;
  int line = 0;

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("line {}, {}: {}", line, key, cause));
  }

  /// FANN writes decimal commas if the program that calls it has such a locale.
  [[nodiscard]] double number(std::string_view word) const {
    const bool has_comma = word.contains(',');
    const auto number = parse_number(word, has_comma ? DecimalMark::kComma : DecimalMark::kPoint);
    if (!number) refuse(excerpt(word) + " is not a finite number");
    return *number;
  }

  [[nodiscard]] int whole(std::string_view word, std::string_view what, int least, int most) const {
    const auto number = parse_number(word);
    if (!number || *number != std::trunc(*number) || *number < least || *number > most) {
      refuse(fmt::format("{} is {}, and must be a whole number from {} to {}", what, excerpt(word),
                         least, most));
    }
    return static_cast<int>(*number);
  }
  [[nodiscard]] int whole(int least, int most) const { return whole(value, "it", least, most); }

  [[nodiscard]] Words words(std::size_t count) const {
    Words words;
    split_at_blanks(value, words);
    return counted(words, count);
  }

  /// What stands between each pair of parentheses.
  [[nodiscard]] Words tuples(std::size_t count) const {
    Words tuples;
    for (std::string_view rest = value; !rest.empty(); rest = trim(rest)) {
      if (!rest.starts_with('(') || !rest.contains(')')) {
        refuse(excerpt(rest) + " is not a whole entry in parentheses; is the file cut off?");
      }
      tuples.push_back(take_until(rest, ")").substr(1));
    }
    return counted(tuples, count);
  }

 private:
  [[nodiscard]] Words counted(Words words, std::size_t count) const {
    if (words.size() != count) {
      refuse(fmt::format("the net needs {} entries here, and has {}", count, words.size()));
    }
    return words;
  }
};

class Parser {
 public:
  explicit Parser(std::string_view text) {
    for (int line = 1; !text.empty(); ++line) {
      const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      add_line(trim(text.substr(0, end)), line);
      text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
  }

  FannNet parse() {
    if (version_.starts_with("FANN_FIX")) unit_ = std::exp2(-field("decimal_point").whole(0, 31));
    net_.shortcut = field("network_type").whole(0, 1) == 1;
    read_layers();
    read_neurons();
    read_links();
    const bool scaled =
        fields_.contains("scale_included") && field("scale_included").whole(0, 1) == 1;
    net_.input_scales.resize(net_.inputs());
    net_.output_scales.resize(net_.outputs());
    if (scaled) {
      read_scales("in", net_.input_scales);
      read_scales("out", net_.output_scales);
    }
    return net_;
  }

 private:
  void add_line(std::string_view text, int line) {
    if (text.empty()) return;
    if (version_.empty()) return read_version(text);
    if (!text.contains('=')) {
      throw InputError(fmt::format("line {}: {} is not key=value", line, excerpt(text)));
    }
    std::string_view heading = take_until(text, "=");
    const Field field{take_until(heading, "("), trim(text), line};
    if (!fields_.emplace(field.key, field).second) {
      throw InputError(fmt::format("line {}: {} is given twice", line, excerpt(field.key)));
    }
  }

  void read_version(std::string_view text) {
    constexpr std::array kVersions{"FANN_FLO_2.1", "FANN_FLO_2.0", "FANN_FIX_2.0", "FANN_FIX_2.1"};
    if (std::ranges::count(kVersions, text) == 0) {
      throw InputError(
          fmt::format("cascore reads FANN nets of versions 2.0 and 2.1, not {}; load it in FANN "
                      "and save it again",
                      excerpt(text)));
    }
    version_ = text;
  }

  [[nodiscard]] const Field& field(std::string_view key) const {
    const auto found = fields_.find(key);
    if (found == fields_.end()) {
      throw InputError(fmt::format("this is not a whole FANN net: it has no line for {}", key));
    }
    return found->second;
  }

  void read_layers() {
    const Field& sizes = field("layer_sizes");
    for (const auto word : sizes.words(field("num_layers").whole(2, kMaxFannNeurons))) {
      const bool has_bias = net_.layer_sizes.empty() || !net_.shortcut;
      net_.layer_sizes.push_back(sizes.whole(word, "a size", has_bias ? 2 : 1, kMaxFannNeurons));
    }
    const int neurons = std::reduce(net_.layer_sizes.begin(), net_.layer_sizes.end());
    if (neurons > kMaxFannNeurons) {
      sizes.refuse(
          fmt::format("the net has {} neurons; the limit is {}", neurons, kMaxFannNeurons));
    }
    net_.neurons.resize(neurons);
  }

  void read_neurons() {
    const Field& list = field("neurons");
    for (std::string_view tuple : list.tuples(net_.neurons.size())) {
      const auto index = static_cast<int>(fan_ins_.size());
      FannNeuron& neuron = net_.neurons[index];
      fan_ins_.push_back(list.whole(take_until(tuple, ","),
                                    fmt::format("num_inputs of neuron {}", index), 0,
                                    index > net_.inputs() ? index : 0));
      neuron.activation =
          list.whole(take_until(tuple, ","), fmt::format("activation_function of neuron {}", index),
                     0, kFannActivations.size() - 1);
      neuron.steepness = list.number(trim(tuple)) * unit_;
      if (neuron.steepness < 0)
        list.refuse(fmt::format("neuron {} has a negative steepness", index));
    }
  }

  void read_links() {
    const Field& list = field("connections");
    const Words tuples = list.tuples(std::reduce(fan_ins_.begin(), fan_ins_.end()));
    const Field& rate = field("connection_rate");
    const bool is_full = rate.number(rate.value) >= 1;
    auto next = tuples.begin();
    int layer_start = 0;
    int previous_start = 0;
    for (const int size : net_.layer_sizes) {
      for (int index = layer_start; index < layer_start + size; ++index) {
        const std::string what = fmt::format("connected_to_neuron of neuron {}", index);
        for (int link = 0; link < fan_ins_[index]; ++link) {
          std::string_view tuple = *next++;
          const int from = list.whole(take_until(tuple, ","), what, 0, layer_start - 1);
          if (is_full && from != previous_start + link) {
            list.refuse(fmt::format("{} is {} where a connection_rate of 1 makes FANN take {}",
                                    what, from, previous_start + link));
          }
          net_.neurons[index].links.push_back({from, list.number(trim(tuple)) * unit_});
        }
      }
      if (!net_.shortcut) previous_start = layer_start;
      layer_start += size;
    }
  }

  void read_scales(std::string_view side, std::vector<FannScale>& scales) const {
    const auto read = [&](std::string_view name, double FannScale::* member) {
      const Field& list = field(fmt::format("scale_{}_{}", name, side));
      for (auto scale = scales.begin(); const auto word : list.words(scales.size())) {
        const double value = (*scale++).*member = list.number(word);
        if (name == "deviation" && value < 0) list.refuse("a deviation cannot be negative");
        if (list.key == "scale_factor_out" && value == 0) list.refuse("a factor cannot be 0");
      }
    };
    read("mean", &FannScale::mean);
    read("deviation", &FannScale::deviation);
    read("new_min", &FannScale::new_min);
    read("factor", &FannScale::factor);
  }

  std::string_view version_;
  std::map<std::string_view, Field> fields_;
  double unit_ = 1;  ///< What a 1 stands for in a weight or a steepness.
  std::vector<int> fan_ins_;
  FannNet net_;
};

}  // namespace

bool is_fann_net(std::string_view text) {
  text = without_byte_order_mark(text);
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())).starts_with("FANN_");
}

FannNet parse_fann(std::string_view text) { return Parser(without_byte_order_mark(text)).parse(); }

}  // namespace cascore
