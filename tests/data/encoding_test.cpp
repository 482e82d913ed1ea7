#include "sw/data/encoding.h"

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <random>
#include <tuple>

#include "tests/data/tables.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

constexpr const char* kPets =
    "size,colour,tame,legs,kind\n"
    "10,red,yes,4,dog\n"
    "20,blue,no,4,cat\n"
    "60,green,yes,4,emu\n"
    ",red,,4,cat\n";

Encoding learn(const std::string& text, const SchemaOptions& options = {},
               Scaling scaling = Scaling::kRange) {
  const Table table = parse(text);
  Notes notes;
  return learn_encoding(table, choose_schema(table, options, notes), table.all_rows(), scaling,
                        notes);
}

std::vector<float> row_of(const RowMatrix& matrix, Eigen::Index row) {
  return {&matrix(row, 0), &matrix(row, 0) + matrix.cols()};
}

std::string encode_refusal(const Encoding& encoding, const std::string& text) {
  return refusal([&] { std::ignore = encoding.encode(parse(text)); });
}

TEST(Encoding, ScalesNumbersSpreadsCategoriesAndDropsConstants) {
  const Encoding encoding = learn(kPets);
  const auto named = [](const char* name) { return Field(&NetworkInput::name, name); };
  EXPECT_THAT(encoding.network_inputs(),
              ElementsAre(named("size"), named("colour=blue"), named("colour=green"),
                          named("colour=red"), named("tame=yes")));
  const EncodedRows rows = encoding.encode(parse(kPets));
  EXPECT_THAT(row_of(rows.samples.inputs, 0), ElementsAre(-1, -1, -1, 1, 1));
  EXPECT_THAT(row_of(rows.samples.inputs, 1), ElementsAre(-0.6F, 1, -1, -1, -1));
  EXPECT_THAT(row_of(rows.samples.inputs, 3), ElementsAre(-0.2F, -1, -1, 1, 0));
  EXPECT_THAT(row_of(rows.samples.targets, 0), ElementsAre(-1, 1, -1));
  EXPECT_EQ(rows.counts.imputed, 2U);
  EXPECT_THAT(encoding.decode(rows.samples.targets, 2), ElementsAre("emu"));
}

TEST(Encoding, GivesARareCategoryNoInputUnlessRareOnesAreMuchOfTheColumn) {
  const auto categories = [](int rows, const std::string& more) {
    std::string text = "letter,y\n" + more;
    for (int row = 0; row < rows; row += 4) text += "A,0\nC,1\nG,0\nT,1\n";
    return learn(text).inputs.at(0).categories;
  };
  EXPECT_THAT(categories(400, "N,0\nR,1\n"), ElementsAre("A", "C", "G", "T"));
  EXPECT_EQ(categories(400, "N,0\nR,1\nS,0\n").size(), 7U);
  EXPECT_EQ(categories(2000, "N,0\nN,0\nN,0\nN,0\nN,0\n").size(), 5U);
}

TEST(Encoding, OffersThreeScalings) {
  const std::string text = "x,y\n1,a\n1,b\n1,a\n1,b\n6,a\n";
  EXPECT_EQ(learn(text, {}, Scaling::kRange).inputs[0].map, (AffineMap{3.5, 2.5}));
  EXPECT_EQ(learn(text, {}, Scaling::kStandard).inputs[0].map, (AffineMap{2, 2}));
  EXPECT_EQ(learn(text, {}, Scaling::kNone).inputs[0].map, (AffineMap{0, 1}));
}

/// The robust map of 1,000 rows of an input and a target.
AffineMap robust_map(const std::function<std::pair<double, double>(double normal, int row)>& make) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  std::string text = "x,y\n";
  for (int row = 0; row < 1000; ++row) {
    const auto [x, y] = make(normal(random), row);
    text += std::to_string(x) + "," + std::to_string(y) + "\n";
  }
  return learn(text, {}, Scaling::kRobust).inputs.at(0).map;
}

TEST(Encoding, RobustScalingIsNotSquashedByOutliers) {
  for (const bool regresses : {false, true}) {
    const AffineMap map = robust_map([&](double normal, int row) {
      return std::pair(row % 200 == 0 ? 9999 : 50 + 10 * normal, regresses ? normal : row % 2);
    });
    EXPECT_NEAR(map.centre, 50, 1);
    EXPECT_NEAR(map.spread, 10, 1);
  }
}

TEST(Encoding, RobustScalingDoesNotMagnifyARareFlag) {
  const AffineMap map =
      robust_map([](double, int row) { return std::pair(row % 250 == 0 ? 5.0 : 0.0, row % 2); });
  EXPECT_NEAR(map.apply(5), 1, 0.01);
}

TEST(Encoding, RobustScalingIsNotSquashedByACommonMarker) {
  const AffineMap map = robust_map(
      [](double normal, int row) { return std::pair(row % 25 == 0 ? -9999 : normal, row % 2); });
  EXPECT_NEAR(map.spread, 1, 0.4);
}

TEST(Encoding, RobustScalingKeepsARareModeThatHoldsAClassBoundary) {
  const AffineMap map = robust_map([](double normal, int row) {
    const bool is_rare = row % 55 == 0;
    return std::pair(is_rare ? 100 + 5 * normal : normal, is_rare ? normal > 0 : row % 2 == 0);
  });
  EXPECT_LT(map.apply(101), kInputLimit);
}

TEST(Encoding, RobustScalingSamplesALongColumn) {
  Eigen::ArrayXd values = Eigen::ArrayXd::Zero(1'000'000);
  values[500'000] = 5;
  EXPECT_NEAR(learn_map(values, Scaling::kRobust).apply(5), 1, 0.01);

  // A sample at even steps could see just one phase of a cycle.
  for (Eigen::Index row = 0; row < values.size(); ++row)
    values[row] = static_cast<double>(row % 30);
  EXPECT_NEAR(learn_map(values, Scaling::kRobust).spread,
              learn_map(values, Scaling::kStandard).spread, 0.2);
}

TEST(Encoding, RobustScalingKeepsATailThatTheTargetFollows) {
  double greatest = 0;
  const AffineMap map = robust_map([&](double normal, int) {
    const double amount = std::exp(2 * normal);
    greatest = std::max(greatest, amount);
    return std::pair(amount, 3 * amount);
  });
  EXPECT_LT(map.apply(1.9 * greatest), kInputLimit);
}

TEST(Encoding, GivesTwoClassesOneOutput) {
  for (const char* text : {"x,y\n1,200\n2,100\n", "2 1 2\n1\n0 1\n2\n1 0\n"}) {
    const Samples samples = learn(text).encode(parse(text)).samples;
    EXPECT_THAT(row_of(samples.targets, 0), ElementsAre(1));
    EXPECT_THAT(row_of(samples.targets, 1), ElementsAre(-1));
  }
}

TEST(Encoding, MatchesLabelsByMeaning) {
  const Encoding encoding = learn("on,y\ntrue,10.0\nFALSE,9.0\nTrue,10.0\n");
  EXPECT_THAT(encoding.classes, ElementsAre("9.0", "10.0"));
  const EncodedRows rows = encoding.encode(parse("on,y\nTRUE,9\nfalse,1e1\n"));
  EXPECT_THAT(rows.answers.classes, ElementsAre(0, 1));
  EXPECT_THAT(row_of(rows.samples.inputs, 0), ElementsAre(1));
  EXPECT_THAT(row_of(rows.samples.inputs, 1), ElementsAre(-1));
}

TEST(Encoding, MatchesColumnsByNameOrElseByPosition) {
  SchemaOptions options;
  options.targets = {"y"};
  const Encoding encoding = learn("a,y,b\n0,p,0\n2,q,4\n", options);
  for (const char* text : {"B,note,a\n1,hello,2\n", "2,q,1\n", "2,1\n"}) {
    EXPECT_THAT(row_of(encoding.encode(parse(text)).samples.inputs, 0), ElementsAre(1, -0.5F))
        << text;
  }
  const EncodedRows unlabelled = encoding.encode(parse("a,b\n2,1\n"));
  EXPECT_EQ(encoding.error(unlabelled.samples.targets, unlabelled.answers), std::nullopt);

  EXPECT_THAT(encode_refusal(encoding, "a,c\n1,2\n"), HasSubstr("input column 'b' is missing"));
  EXPECT_THAT(encode_refusal(encoding, "1,1,1,1\n"), HasSubstr("it has 4 columns"));
  EXPECT_THAT(encode_refusal(encoding, "a,b\n1,2\n1,2\n1,two\n"),
              HasSubstr("line 4, column 2 (b): 'two'"));
  EXPECT_THAT(encode_refusal(encoding, "1 1 2\n5\n0 1\n"),
              HasSubstr("1 inputs and 2 outputs, but the model was trained on 2 and 1"));
}

TEST(Encoding, CountsWhatTrainingDidNotSee) {
  const Encoding encoding = learn(kPets);
  const EncodedRows rows = encoding.encode(
      parse("size,colour,tame,kind\n70,pink,no,cat\n9000,Red,no,yak\n15,red,no,\n"));
  EXPECT_THAT(row_of(rows.samples.inputs, 0), ElementsAre(1.4F, -1, -1, -1, -1));
  EXPECT_THAT(row_of(rows.samples.inputs, 1), ElementsAre(8, -1, -1, 1, -1));
  EXPECT_THAT(rows.counts.describe("rows"),
              ElementsAre(HasSubstr("training range: 2"), HasSubstr("after scaling: 1"),
                          HasSubstr("absent or rare in training: 1"), HasSubstr("wrong: 1")));
  // The cat is right, the yak cannot be, and the row without a target does not count.
  EXPECT_EQ(encoding.error(rows.samples.targets, rows.answers), 0.5);
}

TEST(Encoding, MeasuresRegressionInTheTargetsUnitsWithoutClamping) {
  SchemaOptions options;
  options.targets = {"u", "v"};
  const Encoding encoding = learn("x,u,v\n1,100,5\n2,200,5\n", options);
  const EncodedRows rows = encoding.encode(parse("x,u,v\n1,1175,6\n"));
  EXPECT_THAT(row_of(rows.samples.targets, 0), ElementsAre(8, 1));
  RowMatrix outputs(1, 2);
  outputs << 0.5F, -2;
  EXPECT_THAT(encoding.decode(outputs, 0), ElementsAre("175", "3"));
  EXPECT_THAT(encoding.decoded_names(), ElementsAre("u", "v"));
  EXPECT_EQ(encoding.error(outputs, rows.answers), std::sqrt((1000.0 * 1000 + 3 * 3) / 2));
}

TEST(EncodingJson, RoundTripIsExact) {
  for (const char* text :
       {kPets, "0.1,1e-30,0.3\n0.7,3e38,1.9\n0.2,-3e38,7.7\n", "2 1 2\n1\n0 1\n2\n1 0\n"}) {
    const Encoding encoding = learn(text, {}, Scaling::kStandard);
    EXPECT_TRUE(nlohmann::json::parse(nlohmann::json(encoding).dump()).get<Encoding>() == encoding)
        << text;
  }
}

TEST(EncodingJson, NamesTheFieldThatIsWrong) {
  using Json = nlohmann::json;
  const Json valid = learn(kPets);
  const auto refusal_with = [&](const std::string& path, const Json& value) {
    Json json = valid;
    json[Json::json_pointer(path)] = value;
    return refusal([&] { json.get<Encoding>(); });
  };
  EXPECT_THAT(refusal_with("/task", "guess"), HasSubstr("encoding.task must"));
  EXPECT_THAT(refusal_with("/inputs/0/spread", 0), HasSubstr("inputs[0].spread must be above 0"));
  EXPECT_THAT(refusal_with("/inputs/0/column", 6), HasSubstr("from 1 to 5"));
  EXPECT_THAT(refusal_with("/inputs/1/column", 1), HasSubstr("inputs[1].column must differ"));
  EXPECT_THAT(refusal_with("/inputs/0/power", 2), HasSubstr("no unknown fields"));
  EXPECT_THAT(refusal_with("/classes/1", "cat"), HasSubstr("classes[1] must differ"));
  const Json leaves = valid.flatten();
  for (const auto& leaf : leaves.items()) {
    EXPECT_THAT(refusal_with(leaf.key(), nullptr), HasSubstr(" must ")) << leaf.key();
  }
}

}  // namespace
}  // namespace cascore
