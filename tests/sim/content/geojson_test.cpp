// Tracks in longitude and latitude.
#include "sim/content/geojson.hpp"

#include "sim/road/road.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

Result<Survey> surveyOn(const std::string& text, std::string_view feature = {}) {
  std::optional<GlobePlace> origin;
  return readGeoJson(text, "t.geojson", origin, feature);
}

std::vector<Vec2> placesOn(const std::string& text, std::string_view feature = {}) {
  const Survey survey = surveyOn(text, feature).value();
  std::vector<Vec2> places(survey.points.size());
  std::ranges::transform(survey.points, places.begin(), &ControlPoint::position);
  return places;
}

std::string geometryOf(const std::string& type, const std::string& coordinates) {
  return fmt::format(R"({{"type": "{}", "coordinates": {}}})", type, coordinates);
}

std::string featureOf(const std::string& geometry, const std::string& name = "") {
  return fmt::format(R"({{"type": "Feature", "properties": {{"name": "{}"}}, "geometry": {}}})", name, geometry);
}

std::string collectionOf(const std::string& features) {
  return R"({"type": "FeatureCollection", "features": [)" + features + "]}";
}

const std::string squareRing = "[[0, 0], [0.01, 0], [0.01, 0.01], [0, 0.01], [0, 0]]";

TEST(GeoJson, EveryWayToHoldALoopGivesTheSamePoints) {
  const std::string line = geometryOf("LineString", squareRing);
  const std::string pitLane = featureOf(geometryOf("LineString", "[[0.002, 0.001], [0.008, 0.001]]"), "Pit");
  const std::string marker = featureOf(geometryOf("Point", "[5, 5]"));
  const std::string everything = collectionOf(marker + ',' + pitLane + ',' + featureOf("null") + ',' + featureOf(line));
  for (const std::string& text :
       {featureOf(line), everything, geometryOf("Polygon", '[' + squareRing + ']'),
        geometryOf("MultiLineString",
                   "[[[0, 0], [0.01, 0]], [[0, 0], [0, 0.01], [0.01, 0.01]], [[0.01, 0], [0.01, 0.01]]]")}) {
    EXPECT_EQ(placesOn(text), placesOn(line)) << text;
  }
  EXPECT_THAT(surveyOn(everything)->notes, ::testing::ElementsAre(::testing::HasSubstr("2 lines that do not join")));
  EXPECT_NEAR(placesOn(everything, "pit").back().x, 667.9, 0.1);
}

TEST(GeoJson, DegreesBecomeMetresEastAndNorthAlsoOverTheDateLine) {
  // The lengths of a degree on the WGS 84 ellipsoid at 60 degrees north are 55,800 m and 111,412 m.
  const Vec2 end = placesOn(geometryOf("LineString", "[[179.999, 60], [-179.999, 60.002]]")).back();
  EXPECT_NEAR(end.x, 111.60, 0.02);
  EXPECT_NEAR(end.y, 222.82, 0.02);
  EXPECT_EQ(surveyOn(geometryOf("LineString", "[[0, 0, 5], [0.01, 0, 9]]"))->points.back().z, 9);
}

TEST(GeoJson, WhatIsNotATrackIsRefusedWithItsField) {
  for (const auto& [text, problem] : std::map<std::string, std::string>{
           {geometryOf("LineString", "[[512000, 5051000], [512100, 5051000]]"),
            "t.geojson: coordinates[0][0] is 512000"},
           {geometryOf("LineString", "[[34.8, 136.5], [34.9, 136.5]]"), "degrees of latitude"},
           {geometryOf("LineString", "[[0, 0], [50, 0]]"), "km long"},
           {geometryOf("LineString", "[[0, 0]]"), "at least two positions"},
           {geometryOf("Point", "[0, 0]"), "has no line"},
           {geometryOf("Line", squareRing), "type is \"Line\""},
       }) {
    EXPECT_THAT(surveyOn(text).error().message, ::testing::HasSubstr(problem));
  }
}

TEST(GeoJson, EveryPublicCircuitIsALoopOfItsPublishedLength) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const auto& [name, metres] :
       std::map<std::string, double>{{"it-1922", 5793}, {"jp-1962", 5807}, {"mc-1929", 3337}}) {
    const std::string text = readFromDisk(testData("circuits/geojson/" + name + ".geojson").value_or("")).value();
    const Road road = Road::build({surveyOn(text).value().points}).value();
    EXPECT_TRUE(road.closed()) << name;
    EXPECT_NEAR(road.length() / metres, 1, 0.015) << name;
  }
}

}  // namespace
}  // namespace gamekeeper::testing
