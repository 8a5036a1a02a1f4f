// Tracks as databases and spreadsheets save them.
#include "sim/content/track_csv.hpp"

#include "tests/support/circuits.hpp"

namespace gamekeeper::testing {
namespace {

/// Each point as `x y right left z`, or the refusal.
std::string csvAsRead(std::string_view text) {
  const auto track = readTrackCsv(text, "t.csv");
  if (!track) return track.error().message;
  std::string shown;
  for (const auto& [position, right, left, z] : track->points) {
    shown += fmt::format("{} {} {} {} {};", position.x, position.y, right, left, z);
  }
  return shown;
}

TEST(TrackCsv, EveryWayOfSavingGivesTheSamePoints) {
  for (const std::string_view text : {
           "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,-1.5,4,5.25\n1200.5,2,4,5\n",
           "0,-1.5,4,5.25\r\n1200.5,2,4,5",
           "0,-1.5,4,5.25\r1200.5,2,4,5\r",
           "X;Y;Right;Left\n0;-1,5;4;5,25\n1200,5;2;4;5\n",
           "x\ty\tright\tleft\n0\t-1,5\t4\t5,25\n1.200,5\t2\t4\t5\n",
           "My track, 2nd try,,\n,,,\n\nx,y,right,left,,\n0,-1.5,4,5.25,,\n,,,\n# the bend\n1200.5,2,4,5,,\n\n",
           "Monza;2024;;\n\"X (m)\";\"Y (m)\";\"Right width\";\"Left width\"\n0;-1,5;4;5,25\n1200,5;2;4;5\n",
           "\"x\",\"y\",\"right\",\"left\"\n\"0\",\"-1,5\",\"4\",\"5,25\"\n\"1200,5\",\"2\",\"4\",\"5\"\n",
           "sep=;\nn;leftWidth;rightWidth;y;x;note\n1;5.25;4;-1.5;0;start\n2;5;4;2;\"1,200.5\"\n",
           "0;-1,5;4;5,25\n1\u00a0200,5;2;4;5\n",
           " 0 , -1.5 , 4 , 5.25\n+1.2005E3, 2, 4, 5\n",
           "# x y right left\n0  -1.5 4 5.25\n1200.5 2 4 5\n",
       }) {
    EXPECT_EQ(csvAsRead(text), "0 -1.5 4 5.25 0;1200.5 2 4 5 0;") << text;
  }
}

TEST(TrackCsv, OneWidthIsTheWholeWidthAndHeightsAreOptional) {
  EXPECT_EQ(csvAsRead("1,2,9"), "1 2 4.5 4.5 0;");
  EXPECT_EQ(csvAsRead("x,y,z,width\n1,2,3,9"), "1 2 4.5 4.5 3;");
  EXPECT_EQ(csvAsRead("1,2,4,5,3"), "1 2 4 5 3;");
  EXPECT_FALSE(readTrackCsv("x,y,z\n1,2,3", "t.csv")->hasWidths);
}

TEST(TrackCsv, WhatCannotBeReadIsRefusedWithItsLine) {
  for (const auto& [text, problem] : std::map<std::string, std::string>{
           {"x,y\n", "t.csv: has no points"},
           {"x,y\n0,0\n\n5,oops\n", "t.csv: line 4: y is \"oops\""},
           {"x,y\n5,oops\n0,0\n", "line 2: y is \"oops\""},
           {"5,oops\n0,0\n", "line 2: the row above is neither"},
           {"0,0\n#DIV/0!,5\n", "line 2: x is \"#DIV/0!\""},
           {"0,0\n1,nan\n", "line 2: y is \"nan\""},
           {"0,0,5\n1,1\n", "line 2: width is missing"},
           {"0,0,-5\n", "line 1: width is \"-5\""},
           {"x,y\n0,5,1,5\n", "line 2: this row has 4 cells, not 2"},
           {"0;1,5\n1;2.5\n", "line 2: y is \"2.5\""},
           {"a,b,c\n1,2,3\n", "line 2: the row above is neither"},
           {"lon,lat\n9.28,45.61\n", "in degrees"},
           {"x,y,left\n0,0,4\n", "line 1: only one side"},
           {"x,y,X\n0,0,4\n", "line 1: two columns could be x"},
       }) {
    EXPECT_THAT(csvAsRead(text), ::testing::HasSubstr(problem)) << text;
  }
}

TEST(TrackCsv, EveryPublicCircuitIsALoopOfItsPublishedLength) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const PublicCircuit& circuit : publicCircuits) {
    const Road road = roadFrom({publicCircuit(circuit.name)});
    EXPECT_TRUE(road.closed()) << circuit.name;
    if (!circuit.lengthM) continue;
    EXPECT_NEAR(road.length() / *circuit.lengthM, 1, 0.003) << circuit.name;
  }
}

}  // namespace
}  // namespace gamekeeper::testing
