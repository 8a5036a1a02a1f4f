// The real server's recordings, from a client's first input to `replay --verify`.
#include <csignal>

#include "tests/e2e/access/requests.hpp"
#include "tests/server/recording/studio.hpp"

namespace gamekeeper::testing {
namespace {

struct Served {
  explicit Served(const Json& changes)
      : server({{"quiet", quietHunt(changes)}}, {"--data", data / "", "--admin-token", token}) {}

  HttpReply get(const std::string& path) const { return ask(server, "GET /api/admin/" + path, bearing(token)); }
  Json listed() const { return Json::parse(get("recordings").body).at("recordings"); }

  const std::string token = "an-admin-token-for-the-tests-0123456789";
  Folder data;
  Server server;
};

Json verified(const std::string& path) {
  const Outcome outcome = runGamekeeper({"replay", path, "--verify", "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

}  // namespace

TEST(ServedRecording, AResultNamesARecordingThatOnlyAnAdminCanFetchAndThatVerifies) {
  const Served served({{"record", true}, {"roundSeconds", 1}, {"resultsSeconds", 600}});
  Client client(served.server);
  client.enter(createGame("quiet", {{"name", "Ada"}, {"subscribe", "result.saved"}}));
  client.send(typed("input", {{"move", "right"}}));
  client.send(typed("start"));
  client.until([&] { return !client.events.empty(); });

  const std::string name = Json::parse(served.get("results").body).at("results").at(0).at("recording");
  EXPECT_EQ(ask(served.server, "GET /api/admin/recordings/" + name).status, 401);
  std::string file;
  ASSERT_TRUE(eventually([&] {
    file = served.get("recordings/" + name).body;
    return unpack(file).text.contains("round.finished");
  }));
  EXPECT_TRUE(unpack(file).whole);
  EXPECT_FALSE(unpack(file).text.contains(client.welcome.at("room").get<std::string>()));
  EXPECT_EQ(watch(linesOf(file)).state["results"], client.state["results"]);
  const Folder elsewhere(FileTexts{{name, file}});
  EXPECT_EQ(verified(elsewhere / name)["players"][0]["name"], "Ada");
}

TEST(ServedRecording, AKilledServerLeavesOneThatPlaysToTheCutAndTheRestoredRoomStartsAnother) {
  Served served({{"record", true}, {"bots", 1}, {"seats", 1}});
  Client client(served.server);
  client.enter(joinGame());
  client.send(typed("input", {{"move", "down"}}));
  std::string name;
  ASSERT_TRUE(eventually([&] {
    client.catchUp();
    for (const Json& item : served.listed()) name = item.at("name");
    const auto summary = RecordingSummary::of(served.get("recordings/" + name).body);
    return summary && summary->lastTick > 100;
  }));
  kill(served.server.process().id(), SIGKILL);
  served.server.process().wait();
  const Json cut = verified(served.data / ("recordings/" + name));
  EXPECT_EQ(cut["cutShort"], true);
  EXPECT_GT(cut["ticks"], 100);

  {
    const Server again({}, {"--data", served.data / ""});
    Client back(again);
    back.enter(client.resumption());
    back.catchUp();
  }
  const auto files = Recordings(served.data / "recordings", plentyOfDisk).list();
  ASSERT_EQ(files.size(), 2);
  const Json later = verified(served.data / ("recordings/" + files[0].name));
  EXPECT_GT(later["firstTick"], 0);
  EXPECT_EQ(later["cutShort"], false);
}

TEST(ServedRecording, AGameThatDoesNotAskIsNotRecorded) {
  Served served(Json::object());
  Client(served.server).enter(joinGame()).catchUp();
  EXPECT_EQ(served.server.process().stop().status, 0);
  EXPECT_FALSE(std::filesystem::exists(served.data / "recordings"));
}

}  // namespace gamekeeper::testing
