// Each export, run by what it is meant for: a C compiler, libfann, and the chip.

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>
#include <regex>
#include <sstream>

#include "sw/data/read_table.h"
#include "sw/model/knowledge.h"
#include "sw/run/table_samples.h"
#include "systemc/engines.h"
#include "tests/cli/command_line.h"
#include "tests/exchange/libfann.h"

namespace cascore {
namespace {

using testing::HasSubstr;

/// Texts that would end a C string or comment, start a trigraph or look like a template's blank.
constexpr std::array kAwkward{"a\\\"b", "*/ ?\?/", "caf\xc3\xa9 $name %s"};

enum class Target { kTwoClasses, kThreeClasses, kValue };

class Export : public CommandLine {
 protected:
  /// train.tsv, and test.tsv with values far out of range and a category that is new. plain.tsv is
  /// the latter without quoting.
  void write_tables(Target target) {
    for (const bool is_test : {false, true}) {
      std::string text = "stamp\t*/ size\tswitch\tkind\ty\n";
      for (int row = 0; row < 300; ++row) text += random_row(target, is_test && row % 4 == 0);
      write("plain.tsv", text);
      write(is_test ? "test.tsv" : "train.tsv",
            std::regex_replace(text, std::regex(R"(a\\"b)"), R"("a\""b")"));
    }
  }

  void train(const std::string& options) {
    EXPECT_GT(
        run("train train.tsv --keep stamp --goal fit --max-hidden 3 --model net.json " + options)
            .at("hidden"),
        0);
  }

  /// net.json holds a source that holds a source.
  void nest_sources() {
    write_tables(Target::kThreeClasses);
    train("");
    Model model = load_model(path("net.json"));
    Network& outer = model.network;
    const Network plain = outer;
    for (int depth = 1; depth <= 2; ++depth) {
      auto source = std::make_shared<Source>(Source{"inner", std::exchange(outer, plain)});
      source->network.output_function = Function::kTanh;
      const Eigen::Index units = outer.outputs.rows();
      outer.hidden.push_back(
          {Eigen::MatrixXd::Identity(units, outer.inputs) / 2, Function::kTanh, source});
      outer.outputs.conservativeResizeLike(Eigen::MatrixXd::Constant(units + 3, 3, 0.75));
    }
    save_model(path("net.json"), model);
    ASSERT_EQ(nesting(load_model(path("net.json")).network), 2);
  }

  void expect_c_agrees(const std::string& chip = "") {
    ASSERT_EQ(cascore("export net.json --format c --name net -o net.c " + chip).status, 0);
    const Finished answered = shell(
        "cc -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror -O2 -march=native "
        "-ffp-contract=fast "
        "-ffreestanding -fno-stack-protector -c net.c && nm -u net.o && cc -I. '" CASCORE_C_MAIN
        "' net.o && tail -n +2 plain.tsv | ./a.out");
    ASSERT_EQ(answered.status, 0) << answered.err;
    write("expected.csv", cascore("predict net.json test.tsv --engine fixed " + chip).out);
    const Table expected = load_table(path("expected.csv"));
    const std::vector<std::string> lines = lines_of(answered.out);
    ASSERT_EQ(lines.size(), expected.rows());
    for (std::size_t row = 0; row < lines.size(); ++row) {
      std::istringstream cells(lines[row]);
      std::string cell;
      std::getline(cells, cell, '\t');
      for (const Column& column : expected.columns) {
        if (column.is_text(row)) {
          ASSERT_EQ(cell, column.label(row)) << "row " << row;
          continue;
        }
        std::getline(cells, cell, '\t');
        // A score is printed in single precision, and a target to a small part of a chip's step.
        ASSERT_NEAR(std::stod(cell), column.number(row), column.name() == "y" ? 1e-3 : 1e-6)
            << "row " << row;
      }
    }
  }

  void expect_libfann_agrees() {
    ASSERT_EQ(cascore("export net.json --format fann --output net.net").status, 0);
    const Model model = load_model(path("net.json"));
    Encoding unclamped = model.encoding;
    unclamped.clamps = false;
    const Table table = load_table(path("test.tsv"));
    RowMatrix raw = unclamped.encode(table).samples.inputs;
    for (int column = 0; const NetworkInput& input : unclamped.network_inputs()) {
      for (float& value : raw.col(column++)) value = input.map.invert(value);
    }
    RowMatrix outputs = Libfann(path("net.net")).run(raw);
    if (model.encoding.task == Task::kRegress) {
      for (float& value : outputs.col(0)) value = model.encoding.targets[0].map.apply(value);
    }
    const RowMatrix expected =
        evaluate(in_floating_point(model.network), model.encoding.encode(table).samples.inputs);
    EXPECT_LT(largest_difference(outputs, expected), 1e-4 * expected.cwiseAbs().maxCoeff());
  }

  /// The host knows nothing but the text of the image.
  void expect_chip_agrees(const ChipFactory& chip) {
    const Finished exported = cascore("export net.json --format memory");
    std::vector<std::string> accesses;
    std::vector<Word> words;
    for (const std::string& line : lines_of(exported.out)) {
      line.starts_with("// ") ? accesses.push_back(line.substr(3))
                              : words.push_back(static_cast<Word>(std::stoi(line, nullptr, 16)));
    }
    EXPECT_EQ(accesses.at(1), fmt::format("bytes {}", 2 * words.size()));
    EXPECT_THAT(exported.err, HasSubstr(fmt::format("needs {} bytes", 2 * words.size())));

    const Model model = load_model(path("net.json"));
    const Table table = load_table(path("test.tsv"));
    std::optional<EncodedRows> unsent = model.encoding.encode(table);
    RowMatrix outputs;
    const StreamSource source{
        [&](const Encoding&, std::size_t) { return std::exchange(unsent, std::nullopt); }, false,
        [&](const EncodedRows&, const RowMatrix& all, const StreamScore&) { outputs = all; }};
    TableSamples samples(source, model.encoding, nullptr);
    simulate(chip,
             {.pages = std::ssize(words) / kPageWords,
              .stream = &samples,
              .value_format = formats_of(kBaseChip).value},
             [&](Bus& bus, const Region& region) {
               std::ranges::copy(words, region.words.begin());
               for (const std::string& access : std::span(accesses).subspan(2))
                 perform(access, bus);
               for (int sleeps = 0; !bus.wait_for_interrupt(); ++sleeps) ASSERT_LT(sleeps, 100);
             });
    EXPECT_EQ(largest_difference(
                  outputs, evaluate(model.network, model.encoding.encode(table).samples.inputs)),
              0);
  }

 private:
  static void perform(const std::string& access, Bus& bus) {
    std::string verb;
    std::uint32_t offset = 0;
    std::uint32_t value = 0;
    std::istringstream(access) >> verb >> std::hex >> offset >> value;
    std::uint32_t found = 0;
    EXPECT_TRUE(verb == "write" ? bus.write(offset, value)
                                : bus.read(offset, found) && found == value)
        << access;
  }

  std::string random_row(Target target, bool is_odd) {
    const auto uniform = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random_); };
    const double stamp = uniform();
    const double size = uniform() * (is_odd ? 30 : 1);
    const std::size_t kind = random_() % 3;
    const bool is_on = random_() % 2 == 0;
    const double value = std::sin(3 * stamp * size + static_cast<double>(kind)) + (is_on ? 0.3 : 0);
    const auto or_missing = [&](const std::string& cell) {
      return random_() % 20 == 0 ? "NA" : cell;
    };
    const std::string two = value > 0.5 ? "high" : "low";
    const std::string three = kAwkward.at(static_cast<std::size_t>(value + 1.2) % 3);
    const std::string label = target == Target::kTwoClasses ? two : three;
    return fmt::format("{:.0f}\t{}\t{}\t{}\t{}\n", 3e7 + 1e7 * stamp,
                       or_missing(fmt::to_string(size / 1000)), or_missing(is_on ? "on" : "off"),
                       or_missing(is_odd && is_on ? "new" : kAwkward.at(kind)),
                       target == Target::kValue ? fmt::to_string(5e4 + 1e3 * value) : label);
  }

  std::mt19937 random_{1};
};

TEST_F(Export, EachFormatAnswersLikeTheModel) {
  for (const Target target : {Target::kTwoClasses, Target::kThreeClasses, Target::kValue}) {
    SCOPED_TRACE(static_cast<int>(target));
    write_tables(target);
    train("");
    expect_c_agrees();
    expect_libfann_agrees();
    expect_chip_agrees(tlm_chip(kBaseChip));
  }
}

TEST_F(Export, RectifiersGoIntoEachFormat) {
  for (const Target target : {Target::kThreeClasses, Target::kValue}) {
    SCOPED_TRACE(static_cast<int>(target));
    write_tables(target);
    train("--set descent=whole_net --set max_rounds=12 --set first_neurons=3");
    ASSERT_THAT(read("net.json"), testing::HasSubstr("\"function\": \"relu\""));
    expect_c_agrees();
    expect_libfann_agrees();
    expect_chip_agrees(tlm_chip(kBaseChip));
  }
}

TEST_F(Export, CMatchesCellsAsPredictDoes) {
  const std::vector<std::string> known{"eco", "hid", "hId", "1", "2.50", "007", "true", "Na", "-3"};
  const std::vector<std::string> others{"Eco", " eco ", "HID",     "1.0", "+1", "1e0",
                                        "2.5", "7",     "TRUE",    "NA",  "na", "null",
                                        "NaN", "new",   "\u22123", "1.5"};
  // Single precision would merge the numbers of the first column.
  const auto table = [](const std::vector<std::string>& modes, int rows) {
    std::string text = "day\tmode\ty\n";
    for (int row = 0; row < rows; ++row) {
      const std::size_t mode = row % modes.size();
      text += fmt::format("{:.4f}\t{}\t{}\n", 2451000 + row % 37 / 370.0, modes[mode],
                          100.5 * static_cast<double>(mode) + row % 37);
    }
    return text;
  };
  write("train.tsv", table(known, 180));
  write("test.tsv", table(others, 48));
  write("plain.tsv", read("test.tsv"));
  run("train train.tsv --categorical mode --max-hidden 1 --model net.json");
  expect_c_agrees();

  nlohmann::json model = nlohmann::json::parse(read("net.json"));
  model["encoding"].erase("single_precision");  // as in format version 1
  const std::string exact = cascore("predict net.json test.tsv").out;
  write("net.json", model.dump());
  ASSERT_NE(cascore("predict net.json test.tsv").out, exact);
  expect_c_agrees();
}

TEST_F(Export, TheIntegerPartOfCBuildsWithoutADoubleOf64Bits) {
  if (shell("clang --print-targets | grep -w avr").status != 0) GTEST_SKIP() << "no clang for AVR";
  write_tables(Target::kThreeClasses);
  train("");
  ASSERT_EQ(cascore("export net.json --format c --name net -o net.c").status, 0);
  const Finished built = shell(
      "clang --target=avr -mmcu=atmega328p -ffreestanding -std=c99 -Wall -Wextra -Werror "
      "-Wno-avr-rtlib-linking-quirks -Os -S -o - net.c");
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_THAT(built.out, HasSubstr("net_run:"));
  EXPECT_THAT(built.out, testing::Not(HasSubstr("net_encode:")));
}

TEST_F(Export, FannIsRefusedForAnOffsetThatSinglePrecisionCannotFollow) {
  const auto train_with = [&](double input_offset, double target_offset) {
    std::string text = "level\tb\ty\n";
    for (int row = 0; row < 200; ++row) {
      const double level = row * 37 % 101 / 100.0;
      text += fmt::format("{}\t{}\t{}\n", input_offset + level, row % 7,
                          target_offset + std::sin(5 * level));
    }
    write("train.tsv", text);
    run("train train.tsv --max-hidden 3 --model net.json");
  };
  train_with(5e6, 0);
  expect_refusal("export net.json --format fann", {"'level'", "offset"});
  train_with(0, 5e6);
  expect_refusal("export net.json --format fann", {"'y'", "offset"});
  train_with(20, 20);
  write("test.tsv", read("train.tsv"));
  expect_libfann_agrees();
}

TEST_F(Export, NestedSourcesGoAlong) {
  nest_sources();
  expect_c_agrees();
  expect_libfann_agrees();
  expect_chip_agrees(tlm_chip(kBaseChip));
  expect_chip_agrees(rtl_chip(kBaseChip));
}

TEST_F(Export, AFloatingPointModelIsRoundedForTheChip) {
  write_tables(Target::kThreeClasses);
  train("--engine float --algo cc");
  expect_libfann_agrees();
  expect_c_agrees();
  expect_c_agrees(
      "--set value_bits=11 --set value_fraction=8 --set table_bits=6 --set forward_weight_bits=12");
  train("--engine float --algo cc --set unit=gaussian");
  expect_libfann_agrees();
  expect_refusal("export net.json --format c", {"gaussian neurons"});
}

TEST_F(Export, AFannNetComesBackAsASourceThatSavesEpochs) {
  const nlohmann::json alone = run("train spirals --model net.json");
  ASSERT_EQ(cascore("export net.json --format fann -o spirals.net").status, 0);
  for (const std::string engine : {"float", "tlm"}) {
    const nlohmann::json result = run("train spirals --source spirals.net --engine " + engine);
    EXPECT_EQ(result.at("solved"), true);
    EXPECT_LT(result.at("epochs"), alone.at("epochs")) << engine;
    EXPECT_THAT(result.at("recruits").at(0).dump(), HasSubstr("spirals"));
  }
}

TEST_F(Export, BadUsageWritesNothing) {
  run("train parity2 --model net.json");
  expect_refusal("export net.json", {"--format"});
  expect_refusal("export net.json --format onnx", {"fann", "memory"});
  expect_refusal("export net.json --format c -o ./net.json", {"already uses"});
  expect_refusal("export net.json --format c -o a.c --name 'a;b'", {"C identifier"});
  expect_refusal("export net.json --format fann --name a", {"only for --format c"});
  expect_refusal("export net.json --format fann --chip wide", {"leave out --chip"});
  expect_refusal("export net.json --format memory --chip tiny -o a.hex", {"`tiny` leaves out"});
  expect_refusal("export net.json --format fann -o /dev/full", {"No space left"});
  expect_refusal("export net.json --format memory >/dev/full", {"No space left"});
  EXPECT_THAT(files(), testing::ElementsAre("net.json"));
}

}  // namespace
}  // namespace cascore
