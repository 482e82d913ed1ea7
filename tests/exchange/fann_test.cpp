// FANN's .net files, against FANN's own library.

#include <fmt/format.h>

#include <random>
#include <regex>

#include "sw/base/input_error.h"
#include "sw/chip/chip.h"
#include "sw/data/read_table.h"
#include "sw/exchange/fann_export.h"
#include "sw/learn/activation.h"
#include "sw/model/knowledge.h"
#include "tests/cli/command_line.h"
#include "tests/exchange/libfann.h"

namespace cascore {
namespace {

using testing::HasSubstr;

constexpr int kLastIdOfLibfann = FANN_COS;
constexpr float kTolerance = 1e-4F;

enum class Wiring { kLayered, kSparse, kShortcut };

/// The model's answers in the user's units.
RowMatrix answers(const Model& model, const RowMatrix& inputs) {
  std::vector<Column> columns;
  for (const auto& column : inputs.colwise()) {
    columns.push_back(
        Column::of_numbers(default_column_name(columns.size()), {column.begin(), column.end()}));
  }
  RowMatrix outputs =
      evaluate(model.network, model.encoding.encode({"rows", columns}).samples.inputs);
  for (Eigen::Index output = 0; output < outputs.cols(); ++output) {
    for (float& value : outputs.col(output))
      value = model.encoding.targets[output].map.invert(value);
  }
  return outputs;
}

std::string replaced(const std::string& text, const std::string& pattern, const std::string& with) {
  std::string result = std::regex_replace(text, std::regex(pattern), with);
  EXPECT_NE(result, text) << pattern;
  return result;
}

class FannNets : public CommandLine {
 protected:
  float uniform(float reach) { return std::uniform_real_distribution(-reach, reach)(random_); }

  RowMatrix random_inputs(float reach = 1) {
    return RowMatrix::NullaryExpr(40, 3, [&] { return uniform(reach); });
  }

  /// 3 inputs, two hidden layers, and 2 outputs.
  Libfann random_net(Wiring wiring, int hidden, int output, float steepness = 0.5F) {
    const std::array<unsigned, 4> sizes{3, 4, 3, 2};
    Libfann net(
        wiring == Wiring::kShortcut
            ? fann_create_shortcut_array(4, sizes.data())
            : fann_create_sparse_array(wiring == Wiring::kSparse ? 0.6F : 1, 4, sizes.data()));
    std::generate_n(net.get()->weights, net.get()->total_connections, [&] { return uniform(1); });
    fann_set_activation_function_hidden(net.get(), static_cast<fann_activationfunc_enum>(hidden));
    fann_set_activation_function_output(net.get(), static_cast<fann_activationfunc_enum>(output));
    fann_set_activation_steepness_hidden(net.get(), steepness);
    return net;
  }
  Libfann tanh_net() { return random_net(Wiring::kLayered, FANN_SIGMOID_SYMMETRIC, FANN_SIGMOID); }

  std::string text_of(const Libfann& net) {
    EXPECT_EQ(fann_save(net.get(), path("saved.net").c_str()), 0);
    return read("saved.net");
  }

  /// Both on the way in, and on the way out again.
  void expect_same_outputs(const Libfann& net, const RowMatrix& inputs,
                           float tolerance = kTolerance) {
    const Model model = parse_model(text_of(net));
    EXPECT_LT(largest_difference(answers(model, inputs), net.run(inputs)), tolerance);
    write("again.net", to_fann(model));
    EXPECT_LT(largest_difference(Libfann(path("again.net")).run(inputs), net.run(inputs)),
              tolerance);
  }

  static std::string refusal(const std::string& text) {
    try {
      parse_model(text);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(FannNets, EveryActivationInEveryWiringGivesFannsOutputs) {
  for (const Wiring wiring : {Wiring::kLayered, Wiring::kSparse, Wiring::kShortcut}) {
    for (int id = 0; id <= kLastIdOfLibfann; ++id) {
      SCOPED_TRACE(fmt::format("wiring {}, activation {}", static_cast<int>(wiring), id));
      expect_same_outputs(random_net(wiring, id, FANN_LINEAR, 1.5F), random_inputs());
      expect_same_outputs(random_net(wiring, FANN_ELLIOT_SYMMETRIC, id), random_inputs());
    }
  }
}

TEST_F(FannNets, OutputsMayDifferInActivation) {
  const Libfann net = tanh_net();
  fann_set_activation_function(net.get(), FANN_GAUSSIAN, 3, 1);
  expect_same_outputs(net, random_inputs());
}

TEST_F(FannNets, LargeInputsAndSumsAreLimitedAsInFann) {
  for (const int id : {FANN_SIGMOID_SYMMETRIC, FANN_ELLIOT, FANN_GAUSSIAN}) {
    expect_same_outputs(random_net(Wiring::kLayered, id, FANN_LINEAR, 100), random_inputs(), 1e-3F);
  }
  expect_same_outputs(random_net(Wiring::kLayered, FANN_COS, FANN_LINEAR), random_inputs(1000),
                      1e-3F);
  expect_same_outputs(random_net(Wiring::kShortcut, FANN_SIGMOID, FANN_LINEAR), random_inputs(50));
}

TEST_F(FannNets, TheRectifiersOfNewerVersionsAreRead) {
  const Model model = parse_model(
      "FANN_FLO_2.1\nnum_layers=2\nconnection_rate=1\nnetwork_type=1\nlayer_sizes=2 2\n"
      "neurons=(0,0,0) (0,0,0) (2,18,0.5) (2,19,1)\nconnections=(0,2) (1,0) (0,1) (1,0)\n");
  EXPECT_LT(
      largest_difference(answers(model, RowMatrix{{-2}, {3}}), RowMatrix{{0, -0.02F}, {3, 3}}),
      1e-6);
}

TEST(ImportedFunction, SlopesAreTheDerivatives) {
  for (auto id = static_cast<int>(Function::kClipped); id <= static_cast<int>(Function::kLeakyRelu);
       ++id) {
    const auto at = [id](double sum) { return imported_function(static_cast<Function>(id), sum); };
    for (const double sum : {-3.0, -2.0, -0.7, -0.2, 0.3, 0.8, 1.9, 4.0}) {
      EXPECT_NEAR(at(sum).second, (at(sum + 1e-6).first - at(sum - 1e-6).first) / 2e-6, 1e-6) << id;
    }
  }
}

TEST_F(FannNets, AFixedPointFileIsTheNetThatItWasRoundedFrom) {
  const Libfann net = tanh_net();
  ASSERT_GT(fann_save_to_fixed(net.get(), path("fixed.net").c_str()), 8);
  const RowMatrix inputs = random_inputs();
  EXPECT_LT(largest_difference(answers(load_model(path("fixed.net")), inputs), net.run(inputs)),
            1e-3);
}

TEST_F(FannNets, ScalingIsAppliedAndAConstantColumnStaysFinite) {
  const Libfann net = tanh_net();
  write("rows.data", "2 3 2\n10 0 -4\n100 1\n30 1 4\n300 2\n");
  fann_train_data* data = fann_read_train_from_file(path("rows.data").c_str());
  fann_set_scaling_params(net.get(), data, -0.5F, 1, 0.25F, 0.75F);
  fann_destroy_train(data);

  const RowMatrix inputs = random_inputs(10);
  RowMatrix scaled = inputs;
  for (auto row : scaled.rowwise()) fann_scale_input(net.get(), row.data());
  RowMatrix expected = net.run(scaled);
  for (auto row : expected.rowwise()) fann_descale_output(net.get(), row.data());
  const std::string text = text_of(net);
  EXPECT_LT(largest_difference(answers(parse_model(text), inputs), expected), 1e-3);

  const std::string constant = replaced(text, R"((scale_deviation_\w+)=\S+)", "$1=0");
  const RowMatrix outputs = answers(parse_model(constant), inputs);
  EXPECT_TRUE(outputs.allFinite());
  EXPECT_EQ(outputs(0, 0), 200);
}

TEST_F(FannNets, EachWayOfSavingGivesTheSameNet) {
  const std::string text = text_of(tanh_net());
  for (const std::string& variant :
       {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), replaced(text, " ?\n", "\n\n"),
        "\xEF\xBB\xBF\n" + text, text.substr(0, text.size() - 2),
        replaced(text, "cascade_min_.*\n|scale_included.*\n", ""),
        replaced(text, R"((\d)\.(\d\d))", "$1,$2")}) {
    EXPECT_EQ(weights_hash(parse_model(variant).network), weights_hash(parse_model(text).network))
        << variant;
  }
}

TEST_F(FannNets, FaultsAreNamed) {
  const std::string text = text_of(tanh_net());
  const auto with = [&](const std::string& pattern, const std::string& replacement) {
    return refusal(replaced(text, pattern, replacement));
  };
  EXPECT_THAT(with(R"(\(4, 5,)", "(4, 99,"),
              HasSubstr("line 35, neurons: activation_function of neuron 4 is '99'"));
  EXPECT_THAT(with(R"(weight\)=\(0,)", "weight)=(999,"),
              HasSubstr("connected_to_neuron of neuron 4 is '999'"));
  EXPECT_THAT(with(R"(weight\)=\(0,)", "weight)=(1,"), HasSubstr("makes FANN take 0"));
  EXPECT_THAT(with(R"(weight\)=\(0, [^)]*)", "weight)=(0, nan"),
              HasSubstr("'nan' is not a finite number"));
  EXPECT_THAT(with(R"(\(4, 5, )", "(4, 5, -"), HasSubstr("negative steepness"));
  EXPECT_THAT(with("num_layers=4", "num_layers=5"), HasSubstr("layer_sizes: the net needs 5"));
  EXPECT_THAT(with("layer_sizes=4 5", "layer_sizes=4000 500"), HasSubstr("the limit is 4096"));
  EXPECT_THAT(with("FLO_2.1", "FLO_1.1"), HasSubstr("not 'FANN_FLO_1.1'"));
  EXPECT_THAT(with("FLO_2.1", "FIX_2.0"), HasSubstr("no line for decimal_point"));
  EXPECT_THAT(refusal(text + "network_type=1\n"), HasSubstr("given twice"));
  for (std::size_t length = 0; length <= text.rfind(')'); ++length) {
    ASSERT_NE(refusal(text.substr(0, length)), "accepted") << length;
  }
}

TEST_F(FannNets, ASteepnessOfZeroGivesAConstant) {
  const Libfann net = tanh_net();
  fann_set_activation_steepness_output(net.get(), 0);
  EXPECT_TRUE(answers(parse_model(text_of(net)), random_inputs()).isConstant(0.5F));
}

TEST_F(FannNets, SampleNetsGiveTheirRecordedOutputs) {
  CASCORE_REQUIRE_DATA_SETS();
  for (const std::string name : {"two-spirals", "diabetes"}) {
    const Model model = load_model(data_set("fann/nets/" + name + ".net"));
    const Samples rows =
        model.encoding.encode(load_table(data_set("fann/nets/" + name + ".outputs.csv"))).samples;
    EXPECT_LT(largest_difference(evaluate(model.network, rows.inputs), rows.targets), kTolerance)
        << name;
  }
  const RowMatrix inputs = random_inputs().replicate(1, 2).leftCols(4);
  const RowMatrix expected = Libfann(data_set("fann/nets/xor_float.net")).run(inputs);
  EXPECT_LT(largest_difference(answers(load_model(data_set("fann/nets/xor_float.net")), inputs),
                               expected),
            kTolerance);
  EXPECT_LT(largest_difference(answers(load_model(data_set("fann/nets/xor_fixed.net")), inputs),
                               expected),
            1e-3);
  EXPECT_EQ(load_model(data_set("fann/nets/two-spiral_cascade_fixed.net")).network.hidden.size(),
            26);
}

TEST_F(FannNets, ATanhNetRunsOnTheChipAndReportsSaturationOnce) {
  write("tanh.net", text_of(tanh_net()));
  write("rows.csv", "a,b,c\n0.5,-1,2\n100,0,-9\n");
  const Finished fixed = cascore("predict tanh.net rows.csv --engine fixed");
  EXPECT_EQ(lines_of(fixed.out).size(), 3);
  EXPECT_THAT(fixed.err, HasSubstr("clamped to +-8 after scaling: 2"));
  EXPECT_EQ(cascore("predict tanh.net rows.csv --engine tlm").out, fixed.out);
  const Finished floating = cascore("predict tanh.net rows.csv");
  EXPECT_EQ(floating.err, "");
  EXPECT_NEAR(std::stod(lines_of(fixed.out).at(1)), std::stod(lines_of(floating.out).at(1)), 0.005);
}

TEST_F(FannNets, LinearPiecesBecomeSaturationOnTheChip) {
  const Model model =
      parse_model(text_of(random_net(Wiring::kLayered, FANN_LINEAR_PIECE, FANN_LINEAR, 0.8F)));
  Notes notes;
  const Network rounded = network_for_chip(model, "net", formats_of(kBaseChip), notes);
  const RowMatrix inputs = random_inputs(4);
  EXPECT_LT(largest_difference(evaluate(rounded, inputs), evaluate(model.network, inputs)), 0.02);
}

TEST_F(FannNets, OtherNeuronsStayInFloatingPoint) {
  write("sine.net", text_of(random_net(Wiring::kShortcut, FANN_SIN, FANN_LINEAR)));
  for (const char* command :
       {"export sine.net --format c", "export sine.net --format memory",
        "predict sine.net parity4 --engine fixed", "train parity3 --source sine.net"}) {
    expect_refusal(command, {"sine neurons", "--engine float"});
  }
  EXPECT_EQ(cascore("train parity3 --source sine.net --engine float").status, 0);
}

TEST_F(FannNets, AnAdaptedNetKeepsTakingLargeInputs) {
  write("tanh.net", text_of(tanh_net()));
  write("rows.csv", "a,b,c\n20,-30,9\n");
  ASSERT_EQ(cascore("stream tanh.net rows.csv --engine float --model net.json").status, 0);
  EXPECT_EQ(cascore("predict net.json rows.csv").out, cascore("predict tanh.net rows.csv").out);
}

}  // namespace
}  // namespace cascore
