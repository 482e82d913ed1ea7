#include "sw/data/shapes.h"

#include "sw/data/builtin_problems.h"
#include "tests/data/tables.h"

namespace cascore {
namespace {

using testing::HasSubstr;

int count_inside(const Table& table) {
  int count = 0;
  for (const std::size_t row : table.all_rows()) count += table.columns[2].number(row) == 1 ? 1 : 0;
  return count;
}

/// Compares a shape with a description in whole grid steps, which no rounding can touch.
void expect_labels(const std::string& shape, int count, bool (*inside)(int, int)) {
  const Table table = builtin_problem(shape);
  EXPECT_EQ(count_inside(table), count) << shape;
  for (int point = 0; point < kShapeGrid * kShapeGrid; ++point) {
    const int i = point % kShapeGrid - 7;
    const int j = point / kShapeGrid - 7;
    ASSERT_EQ(table.columns[0].number(point), i / 7.0);
    ASSERT_EQ(table.columns[2].number(point) == 1, inside(i, j)) << shape << " " << i << " " << j;
  }
}

TEST(Shapes, LabelsOnTheGridAreExact) {
  using std::abs;
  expect_labels("bar", 33, [](int i, int j) { return abs(i) <= 5 && abs(j) <= 1; });
  expect_labels("bar:angle=90, X=-4/7", 33,
                [](int i, int j) { return abs(i + 4) <= 1 && abs(j) <= 5; });
  expect_labels("bar:angle=45", 23,
                [](int i, int j) { return abs(i - j) <= 1 && abs(i + j) <= 7; });
  expect_labels("circle", 37, [](int i, int j) { return i * i + j * j <= 12; });
  expect_labels("circle:radius=5/7", 81, [](int i, int j) { return i * i + j * j <= 25; });
  EXPECT_EQ(count_inside(builtin_problem("cross")), 57);
  EXPECT_EQ(count_inside(builtin_problem("cross:angle=45")), 41);
}

TEST(Shapes, RandomPointsRepeatAndCoverTheSquareEvenly) {
  const Figure corner("bar:x=0.5,y=-0.5,length=1,width=1");
  EXPECT_NEAR(count_inside(corner.random_points(10'000, 1)), 2500, 150);
  EXPECT_EQ(as_csv(corner.random_points(5, 1)), as_csv(corner.random_points(5, 1)));
  EXPECT_NE(as_csv(corner.random_points(5, 1)), as_csv(corner.random_points(5, 2)));
}

TEST(Shapes, MistakesAreNamed) {
  const auto refusal_of = [](const char* text) { return refusal([&] { return Figure(text); }); };
  EXPECT_THAT(refusal_of("star"), HasSubstr("choose bar, cross or circle"));
  EXPECT_THAT(refusal_of("circle:angle=3"), HasSubstr("keys of a circle: radius, x, y"));
  EXPECT_THAT(refusal_of("bar:x=1/0"), HasSubstr("needs a number"));
  EXPECT_THAT(refusal_of("bar:x=0,5"), HasSubstr("'5' is not KEY=VALUE"));
  EXPECT_THAT(refusal_of("bar:width=0"), HasSubstr("must be above 0"));
}

}  // namespace
}  // namespace cascore
