#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <random>
#include <utility>
#include <vector>

#include "sw/data/builtin_problems.h"
#include "sw/data/data_limits.h"
#include "tests/data/tables.h"
#include "tests/support/files.h"

namespace cascore {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_refusals(const Cases& cases) {
  for (const auto& test : cases) {
    EXPECT_THAT(refusal([&] { parse(test.first); }), HasSubstr(test.second))
        << test.first.substr(0, 80);
  }
}

std::size_t count_ones(const Column& column) {
  std::size_t ones = 0;
  for (std::size_t row = 0; row < column.size(); ++row) ones += column.number(row) == 1 ? 1 : 0;
  return ones;
}

TEST(ReadTable, EachWayOfSavingGivesTheCleanTable) {
  const std::string clean = "x,y,kind\n1.5,-2,cat\n0.25,,dog\n3,4,cat\n";
  for (const char* text : {
           "x;y;kind\n1,5;-2;cat\n0,25;;dog\n3;4;cat\n",
           "x;y;kind\n1.5;-2;cat\n0.25;?;dog\n3;4;cat\n",
           "x\ty\tkind\n1,5\t-2\tcat\n0,25\t\tdog\n3\t4\tcat\n",
           "x|y|kind\n1.5|-2|cat\n0.25||dog\n3|4|cat\n",
           "  x    y kind\n1.5 \t -2 cat \n0.25  NA dog\n3 4 cat",
           "x y kind\n1,5 -2 cat\n0,25 NA dog\n3 4 cat\n",
           "\"x\" \"y\"  \"kind\"\n1.5 -2 \"cat\"\n0.25 \"\" \"dog\"\n3 4 \"cat\"\n",
           "\xEF\xBB\xBFx,y,kind\r\n1.5,-2,cat\r\n0.25,,dog\r\n3,4,cat\r\n",
           "x,y,kind\r1.5,-2,cat\r0.25,,dog\r3,4,cat\r",
           "\n\nx, y, kind\n\n1.5, -2, cat\n  \n0.25, n/a, dog\n3, 4, \"cat\"\n,,\n",
           "x,y,kind,\n1.5,-2,cat,\n0.25,,dog,\n3,4,cat,\n",
           "x,y,kind\n1.5,-2,cat,\n0.25,,dog,\n3,4,cat,\n",
           "Pets of 2024\n\nx,y,kind\n1.5,-2,cat\n0.25,,dog\n3,4,cat\n",
           "Pets,,\n,,\nSizes,,Label\nx,y,kind\ncm,kg,\n1.5,-2,cat\n0.25,,dog\n3,4,cat\n",
           "sep=;\nx;y;kind\n1,5;-2;cat\n0,25;;dog\n3;4;cat\n",
           "# Source: a, b, c\n# x,y,kind\n1.5,-2,cat\n# 9,9,cat\n0.25,,dog\n3,4,cat\n",
       }) {
    EXPECT_EQ(as_csv(parse(text)), clean) << text;
  }
}

TEST(ReadTable, TellsAHeaderFromData) {
  EXPECT_FALSE(parse("1,2,cat\n3,4,dog\n5,6,dog\n").has_header);
  EXPECT_FALSE(parse("a,b,yes\nb,a,no\na,a,yes\nb,b,no\n").has_header);
  EXPECT_FALSE(parse("5 7 1\n3 4 0\n5 6 1\n").has_header);
  EXPECT_FALSE(parse("?,?,cat\n3,4,dog\n5,6,cat\n").has_header);
  EXPECT_TRUE(parse("p,q,class\na,b,yes\nb,a,no\na,a,yes\n").has_header);
  EXPECT_TRUE(parse("0,1,label\n7,4,1\n5,6,0\n").has_header);

  const std::string wavelengths = "400,410,420,kind\n3,1,2,a\n2,2,2,a\n1,2,0,b\n";
  EXPECT_THAT(refusal([&] { parse(wavelengths); }), HasSubstr("--header yes"));
  EXPECT_EQ(parse(wavelengths, {true, {}}).rows(), 3U);
  EXPECT_EQ(parse(wavelengths, {false, {}}).rows(), 4U);
}

TEST(ReadTable, NotesWhatItSkips) {
  EXPECT_THAT(parse("1,2,\n3,4,\n").notes, has_note("after column 2 are empty"));
  EXPECT_THAT(parse("My pets\nx,y\n1,2\n# 3,4\n5,6\n").notes,
              ElementsAre(HasSubstr("line 1: skipped 'My pets'"), HasSubstr("comment lines")));
}

TEST(ReadTable, AsksAboutAMarkThatMayStandForThousands) {
  const std::string text = "x\ty\n987\t1\n1,234\t2\n";
  EXPECT_THAT(refusal([&] { parse(text); }),
              HasSubstr("line 3, column 1 (x): the mark in '1,234'"));
  EXPECT_FLOAT_EQ(parse(text, {{}, DecimalMark::kComma}).columns[0].number(1), 1.234F);
  EXPECT_FLOAT_EQ(parse(text + "0,5\t3\n").columns[0].number(1), 1.234F);
}

TEST(ReadTable, NamesTheLineAndCauseOfAFault) {
  expect_refusals({
      {"", "no rows of data"},
      {"x,y\n", "line 1: no rows of data"},
      {"x,y\n1,2\n\n3\n4,5\n", "line 4: expected 2 fields but found 1"},
      {"x,y\n1,2,9\n3,4\n4,5\n", "line 2: expected 2 fields but found 3"},
      {"1\n3,4\n4,5\n", "line 1: expected 2 fields but found 1"},
      {"x,y\n1,2,3\n4,5,6\n", "line 1: expected 3 fields"},
      {"x,y\n1,a\n2,\"b\n3,c\n", "line 3: a quote in column 2"},
      {"x,y\n1,5\" disk\n2,b\n3,c\n", "line 2: a quote in column 2"},
      {"x,size in \",y\n1,2,a\n2,3,b\n", "line 1: a quote in column 2"},
      {"1,5\" disk\n2,b\n3,b\n", "line 1: a quote in column 2"},
      {"x,y\n1,\"a\nb\"\n2,c\n3\n", "line 5: expected 2 fields"},
      {"x,y\n1,caf\xE9\n", "line 2: this is not UTF-8"},
      {std::string("x\0,\0y\0", 6), "line 1: this is not UTF-8"},
      {"x,x,y\n1,2,3\n", "column 2 (x): column 1 has the same name"},
      {"k,x\na,1\nb,2\nTotal,3\n", "line 4, column 1 (k): this looks like a row of totals"},
  });
}

TEST(ReadTable, RefusesAtItsLimits) {
  std::string wide = "1";
  for (std::size_t c = 0; c < kMaxColumns; ++c) wide += ",1";
  expect_refusals(
      {{wide, "10001 columns, and the limit is 10000"},
       {"x,y\n1,2\n" + std::string(3 * kMaxLineBytes, '7'), "line 3: a line may hold 1 MiB"},
       {"1000000000 50 1\n", "the limits are"}});

  const ScratchFolder folder;
  const std::string sparse = folder.write("huge.csv", "x,y\n1,2\n");
  std::filesystem::resize_file(sparse, kMaxFileBytes + 1);
  EXPECT_THAT(refusal([&] { load_table(sparse); }), HasSubstr("4 GiB at most"));
}

TEST(ReadTable, ReportsAPathThatIsNoFile) {
  const ScratchFolder folder;
  EXPECT_THAT(refusal([&] { load_table(folder.path("")); }), HasSubstr("this is a folder"));
  EXPECT_THAT(refusal([&] { load_table(folder.path("absent.csv")); }), HasSubstr("No such file"));
  const std::string long_path = folder.path(std::string(300, 'a'));
  EXPECT_THAT(refusal([&] { load_table(long_path); }), HasSubstr(long_path));
}

TEST(ReadTable, KeepsLineEndsStraightAcrossItsBuffer) {
  // Rows of seven or eight bytes, shifted, put the end of the buffer at each place in a line.
  constexpr std::size_t kRows = kMaxLineBytes / 3;
  for (std::size_t shift = 0; shift < 8; ++shift) {
    for (const std::string end : {"\r\n", "\r"}) {
      std::string text = fmt::format("x{},y{}", std::string(shift, 'x'), end);
      for (std::size_t row = 0; row < kRows; ++row) text += "1234,1" + end;
      const Table table = parse(text);
      ASSERT_EQ(count_ones(table.columns[1]), kRows);
      ASSERT_EQ(table.lines.back(), kRows + 1);
    }
  }
}

TEST(ReadTable, KeepsLargeWholeNumbersAndTheSpellingOfLabels) {
  const std::string text = "time,code\n5,007\n1700000000123,1.0\n0.1,+1e3\n";
  EXPECT_EQ(as_csv(parse(text)), text);
  EXPECT_EQ(as_csv(parse(text).select_rows(Rows{1, 0})), "time,code\n1700000000123,1.0\n5,007\n");
}

TEST(PatternFile, ReadsFannWhateverItsLineBreaks) {
  for (const char* text : {"2 2 1\n1 2 \n0 \n3 0.5 \n1 \n", "2 2 1\n1 2 0\n3 0.5 1\n",
                           "\xEF\xBB\xBF\n2 2 1\r\n1\t2 0 3\r\n5e-1 1"}) {
    const Table table = parse(text);
    EXPECT_EQ(as_csv(table), "x1,x2,y1\n1,2,0\n3,0.5,1\n") << text;
    EXPECT_EQ(table.declared_targets, 1U);
  }
  EXPECT_EQ(parse("2 2 1\n1 2 0\n3 4 1\n", {false, {}}).rows(), 3U);
}

TEST(PatternFile, RefusesWhatFannMisreads) {
  expect_refusals({
      {"2 2 1\n1 2 9\n0\n3 4 9\n1\n", "6 values, but the file holds 8"},
      {"1 2 1\n1 2\n0\n3 4\n1\n", "line 4: the FANN header promises 1 patterns"},
      {"1 2 1\n1 2\n0\n\nthe end\n", "line 5: the FANN header"},
      {"4 2 1\n0 0\n0\n0 1\n1\n1 0\n1\n", "with 1 of the patterns missing"},
      {"2 4 1\n1 2 3 4\n0\n3 4 5\n1\n", "check the number of values on line 4"},
      {"1 2 1\n1.2.3 1\n0\n", "line 2: '1.2.3', for x1"},
      {"1 2 1\n1 0,75\n0\n", "line 2: '0,75', for x2"},
      {"1 2 1\n1 1\n?\n", "line 3: '?', for y1"},
      {"1 2 1\nnan 1\n0\n", "'nan', for x1, is not a finite number"},
      {"1 2 1\n1e99 1\n0\n", "'1e99', for x1, is not a finite number"},
      {"3 2 1\n0 0 0\n0 1 1\n1 x 1\n", "line 4: 'x'"},
      {"2,2,1\n0,0\n0\n0,1\n1\n", "FANN file with commas"},
      {"0 2 1\n", "gives 0 patterns"},
      {"bool_in=0\nreal_in=2\nreal_out=1\n", "line 3: a PROBEN1 header needs 'bool_out='"},
  });
}

TEST(CsvWriter, KeepsTextFromRunningAsAFormula) {
  EXPECT_EQ(csv_line({"=A1", "-2.5", "@x", "a,\"b\"", "-"}), "'=A1,-2.5,'@x,\"a,\"\"b\"\"\",-\n");
}

TEST(CsvWriter, RandomTablesSurviveARoundTrip) {
  const std::vector<std::string> pieces = {"a", "B c", ",", ";", "\"", "\nq",
                                           "'", "=",   "-", "#", "é",  "|"};
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::vector<double> numbers;
    std::vector<std::string> texts;
    for (int row = 0; row < 20; ++row) {
      numbers.push_back(
          std::ldexp(static_cast<float>(random()) - 2e9F, static_cast<int>(random() % 80) - 60));
      texts.push_back(pieces[random() % 5] + pieces[random() % pieces.size()] + "z");
      if (random() % 2 == 0) texts.back().insert(0, pieces[6 + random() % 6]);
    }
    const Table table("t", {Column::of_texts("=name", texts), Column::of_numbers("x y", numbers)});
    const Table read = parse(as_csv(table));
    ASSERT_EQ(read.columns[0].name(), "=name") << seed;
    ASSERT_EQ(read.rows(), texts.size()) << seed;
    for (std::size_t row = 0; row < texts.size(); ++row) {
      ASSERT_EQ(read.columns[0].label(row), texts[row]) << seed;
      ASSERT_EQ(static_cast<float>(read.columns[1].number(row)), numbers[row]) << seed;
    }
  }
}

TEST(Table, FindsColumnsByNameOrPosition) {
  const Table table = parse("Sepal Length,a,A,1st\n1,2,3,4\n");
  EXPECT_EQ(table.resolve_column("sepal_length", "--target"), 0U);
  EXPECT_EQ(table.resolve_column("A", "--target"), 2U);
  EXPECT_EQ(table.resolve_column("4", "--target"), 3U);
  for (const char* given : {"0", "5", "petal", ""}) {
    EXPECT_THAT(refusal([&] { std::ignore = table.resolve_column(given, "--target"); }),
                HasSubstr("a position from 1 to 4, or one of 'Sepal Length', 'a'"));
  }
}

TEST(BuiltinProblems, HaveThePublishedShapes) {
  EXPECT_EQ(load_table("spirals").rows(), 194U);
  EXPECT_EQ(count_ones(load_table("spirals").columns.back()), 97U);
  EXPECT_EQ(load_table("cross").rows(), 225U);
  EXPECT_EQ(count_ones(load_table("cross").columns.back()), 57U);
  EXPECT_EQ(as_csv(load_table("parity2")), "x1,x2,class\n-1,-1,0\n1,-1,1\n-1,1,1\n1,1,0\n");
  EXPECT_THAT(refusal([] { load_table("parity21"); }), HasSubstr("parity2 to parity20"));
  EXPECT_FALSE(is_builtin_problem("parity8.train"));
}

TEST(BuiltinProblems, SpiralsEqualTheBenchmarkFile) {
  CASCORE_REQUIRE_DATA_SETS();
  const Table file = load_table(data_set("two-spirals/data.csv"));
  const Table built = load_table("spirals");
  ASSERT_EQ(file.rows(), built.rows());
  for (std::size_t c = 0; c < 3; ++c) {
    for (const std::size_t row : file.all_rows()) {
      EXPECT_EQ(file.columns[c].number(row), built.columns[c].number(row));
    }
  }
}

}  // namespace
}  // namespace cascore
