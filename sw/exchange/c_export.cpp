// Fills in predictor.c.in.

#include "sw/exchange/c_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sw/base/input_error.h"
#include "sw/data/cell_text.h"
#include "sw/learn/fixed_arithmetic.h"
#include "sw/learn/source_program.h"

namespace cascore {
namespace {

constexpr std::string_view kTemplate =
#include "predictor.inc"
    ;

constexpr std::string_view kCellEncoder =
#include "cell_encoder_text.inc"
    ;

using Items = std::vector<std::string>;
using Blanks = std::map<std::string, std::string>;

/// A question mark could start a trigraph.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    quoted += plain ? std::string(1, c) : fmt::format("\\{:03o}", c);
  }
  return quoted + '"';
}

Items literals(const Items& texts) {
  Items quoted;
  std::ranges::transform(texts, std::back_inserter(quoted), literal);
  return quoted;
}

/// The inside of an array's braces, in lines.
std::string initialiser(const Items& items) {
  constexpr std::size_t kLineLength = 100;
  std::string text;
  std::size_t length = kLineLength;
  for (const std::string& item : items) {
    if (length + item.size() + 2 > kLineLength) {
      text += "\n ";
      length = 1;
    }
    text += ' ' + item + ',';
    length += item.size() + 2;
  }
  return text;
}

void describe_encoding(const Encoding& encoding, Blanks& blanks) {
  Items names;
  Items categories;
  Items columns;
  for (const InputColumn& input : encoding.inputs) {
    names.push_back(input.name);
    columns.push_back(fmt::format("{{{}, {}, {:.16e}, {:.16e}, {:.16e}}}", categories.size(),
                                  input.categories.size(), input.map.centre, input.map.spread,
                                  input.fill));
    categories.insert(categories.end(), input.categories.begin(), input.categories.end());
  }
  if (categories.empty()) categories.emplace_back();  // C has no empty arrays.

  const bool classifies = encoding.task == Task::kClassify;
  const Items answers = classifies ? encoding.classes : encoding.decoded_names();
  Items outputs;
  for (std::size_t output = 0; output < encoding.output_count(); ++output) {
    const AffineMap map = classifies ? AffineMap() : encoding.targets[output].map;
    outputs.push_back(fmt::format("{{{:.16e}, {:.16e}}}", map.centre, map.spread));
  }
  blanks.insert({{"columns", std::to_string(columns.size())},
                 {"inputs", std::to_string(encoding.input_count())},
                 {"outputs", std::to_string(outputs.size())},
                 {"classes", std::to_string(encoding.classes.size())},
                 {"answers", std::to_string(answers.size())},
                 {"cell_encoder", std::string(kCellEncoder)},
                 {"single_precision", encoding.single_precision ? "1" : "0"},
                 {"input_limit", fmt::to_string(kInputLimit)},
                 {"column_names", initialiser(literals(names))},
                 {"answer_names", initialiser(literals(answers))},
                 {"category_names", initialiser(literals(categories))},
                 {"column_rows", initialiser(columns)},
                 {"output_rows", initialiser(outputs)}});
}

Items tanh_table(const Formats& formats) {
  constexpr double kRange = 4;
  const FixedArithmetic arithmetic(formats);
  const int entries = 1 << formats.table_bits;
  Items table;
  for (int entry = 0; entry < entries; ++entry) {
    const double sum = kRange * entry / entries - formats.value.lsb() / 2;
    const double value = arithmetic.tanh(sum).value;
    table.push_back(std::to_string(formats.value.code(value)));
  }
  return table;
}

void describe_network(const Network& network, Blanks& blanks) {
  const Formats formats = network.formats.value();
  Items neurons;
  Items weights;
  for (const Dot& dot : compile(network).forward) {
    neurons.push_back(fmt::format("{{{}, {}, {:d}, {:d}}}", dot.first, dot.weights.size(),
                                  dot.function == Function::kTanh,
                                  dot.function == Function::kRelu));
    for (const double weight : dot.weights)
      weights.push_back(std::to_string(formats.weight.code(weight)));
  }
  const Items table = tanh_table(formats);
  blanks.insert({{"value_bits", std::to_string(formats.value.bits)},
                 {"value_fraction", std::to_string(formats.value.fraction)},
                 {"weight_fraction", std::to_string(formats.weight.fraction)},
                 {"neurons", std::to_string(neurons.size())},
                 {"entries", std::to_string(table.size())},
                 {"neuron_rows", initialiser(neurons)},
                 {"weights", initialiser(weights)},
                 {"table", initialiser(table)}});
}

/// Replaces each `$key`, in one pass, so that a user's text is never taken for one.
std::string fill_in(std::string_view text, const Blanks& blanks) {
  std::string filled;
  for (auto at = text.find('$'); at != std::string_view::npos; at = text.find('$')) {
    filled += text.substr(0, at);
    text.remove_prefix(at + 1);
    const auto& [key, value] = *std::ranges::find_if(
        blanks, [&](const auto& blank) { return text.starts_with(blank.first); });
    filled += value;
    text.remove_prefix(key.size());
  }
  return filled.append(text);
}

}  // namespace

std::string to_c(const Model& model, const std::string& name) {
  if (name.empty() || is_digit(name[0]) ||
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") !=
          std::string::npos) {
    throw InputError(
        fmt::format("--name is {}, and must be a C identifier such as vowel_net", excerpt(name)));
  }
  Blanks blanks{{"name", name}};
  describe_encoding(model.encoding, blanks);
  describe_network(model.network, blanks);
  return fill_in(kTemplate, blanks);
}

}  // namespace cascore
