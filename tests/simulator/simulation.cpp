#include "tests/simulator/simulation.hpp"

#include <list>
#include <set>

#include "server/rooms/room.hpp"
#include "server/store/in_tray.hpp"
#include "server/store/revival.hpp"
#include "server/store/sqlite_store.hpp"
#include "tests/harness/process.hpp"
#include "tests/server/socket_pair.hpp"
#include "tests/simulator/visitor.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;

constexpr int turnsInLife = 150;
const std::string code = "SIMULATE";

/// What must come back if the room is restored from one checkpoint.
struct Truth {
  std::uint64_t hash = 0;
  std::map<std::string, PlayerId> seatsByToken;
};

class Simulation final : public FrontDesk {
 public:
  Simulation(const HostedGamePtr& game, std::uint64_t seed, Coverage& coverage)
      : game_(game), random_(seed), coverage_(coverage) {
    startServer();
    room_ = std::make_unique<Room>(NewRoom{code, game, game->game->usualChoices(), true, {0, node_}}, seed, premises());
    join();
  }

  void live() {
    for (int turn = 0; turn < turnsInLife && room_; ++turn) {
      for (std::uint64_t deeds = pick(3); deeds > 0; --deeds) act();
      tick();
      if (room_ && !storeIsDown_ && pick(2) == 0) commit();
      if (room_ && pick(40) == 0) restart(pick(2) == 0);
    }
    commit();
    checkResults();
  }

  void report(std::string /*room*/, RoomStatus status, std::optional<Claim> /*settled*/) override { status_ = status; }
  void reportClosed(std::string /*room*/, Fence /*fence*/) override {}
  void reportDamaged(std::string /*room*/, Fence /*fence*/, std::string cause) override { expect(false, cause); }
  void turnAway(Arrival /*arrival*/, Error error) override { refusal_ = error.code; }
  void takeBack(std::unique_ptr<Connection> connection) override { connection->flush(now_); }
  void save(Checkpoint checkpoint) override {
    forgetThoseWhoLeft();
    waiting_ = Truth{hashOf(room_->match()), seatsByToken_};
    savedAt_ = now_;
    tray_.add(std::move(checkpoint));
  }

 private:
  std::uint64_t pick(std::uint64_t choices) { return random_.below(choices); }
  Premises premises() { return {poller_, *this}; }
  Visitor& anybody() { return *std::next(visitors_.begin(), static_cast<std::ptrdiff_t>(pick(visitors_.size()))); }

  void startServer() {
    node_ = std::to_string(++starts_);
    store_ = makeSqliteStore(folder_ / "rooms.db", node_);
    tray_ = {};
    storeIsDown_ = false;
  }

  /// Gives the error's code, or nothing for a welcome.
  std::string_view arrive(Visitor& visitor, const Json& request, const std::string& userId = {}) {
    Arrival arrival;
    visitor.hangUp();
    visitor.stalledFor = 0;
    arrival.connection = connectPair(visitor.socket, now_);
    // So that a stall backs up into the server.
    const int least = 1;
    setsockopt(arrival.connection->descriptor(), SOL_SOCKET, SO_SNDBUF, &least, sizeof least);
    arrival.entry =
        readEntry(*named<RequestType>(request.at("type").get<std::string>()), request.dump(), *game_->game).value();
    arrival.entry.applicant.userId = userId;
    refusal_ = {};
    room_->admit(std::move(arrival), now_);
    visitor.read(hearsay_);
    return refusal_;
  }

  static PlayerId seatOf(const Visitor& visitor) {
    return static_cast<PlayerId>(std::stoi(visitor.welcome.value("player", "0")));
  }

  void join() {
    const std::string userId = pick(2) == 0 ? "" : std::to_string(pick(3));
    const auto players = room_->match().players();
    const bool returns = !userId.empty() && std::ranges::count(players, userId, &Player::userId) == 1;
    const bool fits = returns || std::ssize(players) < room_->match().seats();
    Visitor& visitor = visitors_.emplace_back();
    const bool admitted = arrive(visitor, {{"type", "join"}, {"subscribe", "*"}}, userId).empty();
    expect(admitted == fits, "a seat was miscounted");
    if (!admitted) {
      visitors_.pop_back();
      return;
    }
    std::erase_if(seatsByToken_, [&](const auto& seat) { return seat.second == seatOf(visitor); });
    seatsByToken_[visitor.welcome.at("token")] = seatOf(visitor);
  }

  void resume(Visitor& visitor) {
    forgetThoseWhoLeft();
    const std::string token = visitor.welcome.at("token");
    const Json after = visitor.events.empty() ? Json(0) : visitor.events.back().at("n");
    const bool admitted = arrive(visitor, {{"type", "resume"}, {"token", token}, {"after", after}}).empty();
    coverage_.resumes += admitted ? 1 : 0;
    if (seatOf(visitor) == PlayerId::none) return;
    expect(admitted == seatsByToken_.contains(token),
           "a token opened a seat that it should not, or did not open its own");
    expect(!admitted || seatOf(visitor) == seatsByToken_[token], "a token opened another's seat");
  }

  void act() {
    Visitor& visitor = anybody();
    switch (pick(24)) {
      case 0:
      case 1: join(); break;
      case 2:
        if (visitors_.size() < 8) arrive(visitors_.emplace_back(), {{"type", "watch"}, {"subscribe", "round.*"}});
        break;
      case 3: visitor.hangUp(); break;
      case 4:
      case 5:
      case 6: resume(visitor); break;
      case 7: {
        Visitor stranger;
        expect(arrive(stranger, {{"type", "resume"}, {"token", code + ".WRONG"}}) == "bad_token",
               "a wrong token worked");
        break;
      }
      case 8: visitor.stalledFor = static_cast<int>(pick(40)); break;
      case 9: interfere(visitor); break;
      case 10: visitor.send({{"type", "resync"}}); break;
      case 11: visitor.send({{"type", "mode"}, {"action", pick(2) == 0 ? "start" : "cancel"}, {"mode", "boss"}}); break;
      case 12: visitor.send({{"type", "action"}, {"name", "lure"}}); break;
      default: visitor.send(anyInput());
    }
  }

  /// The rarer things.
  void interfere(Visitor& visitor) {
    const std::uint64_t choice = pick(6);
    if (choice == 0) storeIsDown_ = !storeIsDown_;
    if (choice == 1) room_->stepOnce(now_);
    if (choice == 2 && room_->match().players().size() > 1) std::ignore = room_->kick(seatOf(visitor));
    if (choice == 3 && room_->match().players().size() > 1 && visitor.connected()) {
      visitor.send({{"type", "leave"}});
      // The token is given up at the next tick, and the model need not know just when.
      tick();
      seatsByToken_.erase(visitor.welcome.at("token").get<std::string>());
      if (waiting_ && savedAt_ == now_) waiting_->seatsByToken = seatsByToken_;
    }
  }

  Json anyInput() {
    const double amount = static_cast<double>(pick(21)) / 10 - 1;
    switch (game_->game->outline().controls) {
      case Controls::move: return {{"type", "input"}, {"move", allNames<Direction>[pick(4)]}};
      case Controls::course: return {{"type", "input"}, {"move", {amount, 0.5}}};
      case Controls::pedals: return {{"type", "input"}, {"throttle", 1}, {"steer", amount}};
      default: return {{"type", "input"}, {"turn", allNames<Turn>[pick(3)]}};
    }
  }

  void forgetThoseWhoLeft() {
    std::erase_if(seatsByToken_, [&](const auto& seat) { return room_->match().findPlayer(seat.second) == nullptr; });
  }

  void tick() {
    now_ += std::chrono::milliseconds(1000) / game_->game->tickRate;
    if (pick(8) == 0) room_->unpause();
    const Tick before = room_->match().stage().tick;
    poller_.poll();
    room_->tick(now_);
    poller_.finishFlushing();
    ++coverage_.ticks;
    expect(now_ - savedAt_ < checkpointEvery, "a checkpoint is overdue");
    const Match& match = room_->match();
    expect(status_.players == std::ssize(match.players()) &&
               status_.connected == std::ranges::count(match.players(), true, &Player::connected),
           "the reported status differs from a recount");
    for (Visitor& visitor : visitors_) {
      const bool wasStalled = visitor.stalledFor-- > 0;
      if (wasStalled || !visitor.read(hearsay_) || visitor.tick != match.stage().tick || pick(8) != 0) continue;
      Json state = stateFor(match, seatOf(visitor));
      // An input that a paused room takes may change the hud, which only its next tick sends.
      if (match.stage().tick == before) state["you"] = visitor.state.at("you");
      if (visitor.state != state)
        expect(false, "a client's state is not the room's: " + Json::diff(visitor.state, state).dump());
      ++coverage_.statesCompared;
    }
  }

  void commit() {
    const auto batch = tray_.take();
    expect(store_->commit(batch).empty(), "the store refused the room's owner");
    if (waiting_) stored_ = std::exchange(waiting_, std::nullopt);
    for (const Checkpoint& checkpoint : batch) {
      for (const RoundResult& result : checkpoint.results) {
        expect(results_.emplace(result.id, result.json).second, "a stored round was played again");
        if (room_) room_->noteResultSaved(result.id);
      }
    }
    if (room_ && room_->empty()) room_.reset();
  }

  void restart(bool crashes) {
    if (!crashes) {
      tick();
      room_->handOver({});
      const auto stopped = std::move(room_);
      commit();
    }
    ++(crashes ? coverage_.crashes : coverage_.handovers);
    room_.reset();
    waiting_.reset();
    for (Visitor& visitor : visitors_) {
      visitor.read(hearsay_);
      visitor.hangUp();
    }
    checkResults();
    startServer();
    const std::vector<StoredRoom> rooms = store_->adopt();
    expect(rooms.size() == (stored_ ? 1 : 0), "a saved room did not come back");
    if (rooms.empty()) return;

    Reviver reviver(additions_);
    reviver.share(Catalogue({game_}));
    room_ = Room::restore(reviver.revive(rooms[0], *store_).value(), premises(), now_ + 1s).value();
    expect(hashOf(room_->match()) == stored_->hash, "the match did not come back as it was saved");
    seatsByToken_ = stored_->seatsByToken;
    const std::int64_t epoch = Json::parse(room_->inspect()).at("epoch");
    expect(crashes ? epoch > epoch_ : epoch == epoch_, "the epoch does not tell a crash from a clean restart");
    epoch_ = epoch;
    for (Visitor& visitor : visitors_) {
      if (pick(4) != 0) resume(visitor);
    }
    // Sometimes the server dies again before its first tick.
    if (pick(10) == 0) restart(true);
  }

  void checkResults() {
    const auto stored = store_->results("", 1000)->results;
    std::multiset<std::string> expected;
    for (const auto& [id, json] : results_) expected.insert(json);
    expect(std::multiset(stored.begin(), stored.end()) == expected, "a result was lost, changed or doubled");
    for (const std::string& id : hearsay_.savedResults)
      expect(results_.contains(id), "a result was announced and not stored");
    coverage_.results += std::ssize(std::exchange(hearsay_.savedResults, {}));
  }

  HostedGamePtr game_;
  Random random_;
  Coverage& coverage_;
  Time now_ = Time() + 1h;
  Additions additions_;
  Folder folder_;
  int starts_ = 0;
  std::string node_;
  std::unique_ptr<Store> store_;
  bool storeIsDown_ = false;
  InTray tray_;
  Poller poller_;
  std::unique_ptr<Room> room_;
  std::list<Visitor> visitors_;

  RoomStatus status_;
  std::string_view refusal_;
  Time savedAt_;
  std::int64_t epoch_ = 1;
  std::map<std::string, PlayerId> seatsByToken_;
  std::optional<Truth> waiting_;
  std::optional<Truth> stored_;
  std::map<std::string, std::string> results_;
  Hearsay hearsay_;
};

}  // namespace

void simulateRoom(const HostedGamePtr& game, std::uint64_t seed, Coverage& coverage) {
  Simulation(game, seed, coverage).live();
}

}  // namespace gamekeeper::testing
