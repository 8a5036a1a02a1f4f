#include "tests/server/allocation/arcade.hpp"

#include <filesystem>
#include <stdexcept>

#include "tests/harness/wire.hpp"
#include "tests/server/socket_pair.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {

Json raceWorkload() {
  Json game = R"({"rules": "race", "seats": 8, "bots": 8, "difficulty": "smart", "laps": 50, "modes": [
    {"id": "double-score", "duration": 3, "cooldown": 2, "every": 6, "effects": {"score": 2}},
    {"id": "rain", "duration": 4, "every": 10, "effects": {"grip": 0.9}}]})"_json;
  game["map"] = std::filesystem::absolute("server/games/race/heron-park.csv");
  return game;
}

Json huntWorkload() {
  Json game = R"({"rules": "hunt", "seats": 4, "bots": 32, "difficulty": "smart", "countdownSeconds": 0,
    "resultsSeconds": 0, "modes": [{"id": "dusk", "duration": 4, "every": 10, "effects": {"sight": 0.6}}]})"_json;
  game["map"] = rowsOf(generatedGrid(Landscape::rooms, 64, 64, 1));
  return game;
}

Arcade::Arcade(const Json& file, int rooms, MotionForm form) {
  const Files inMemory = filesInMemory({{"game.json", file.dump()}});
  const Files files = [&](const std::string& path) {
    return path == "game.json" ? inMemory(path) : readFromDisk(path);
  };
  const auto hosted = hostGame("game.json", files, {});
  if (!hosted) throw std::runtime_error(hosted.error().message);
  game_ = *hosted;
  if (game_->game->outline().controls == Controls::pedals) {
    Mirror mirror;
    for (const std::string& part : game_->world) mirror.take(part);
    pilot_.emplace(mirror.world);
  }
  for (int index = 0; index < rooms; ++index) {
    const NewRoom wanted{fmt::format("ROOM{}", index), game_, game_->game->usualChoices()};
    Room& room = *rooms_.emplace_back(std::make_unique<Room>(wanted, random_.bits(), Premises{poller_, *this}));
    for (int seats = room.match().seats(); seats > 0; --seats) seat(room, form);
  }
}

void Arcade::seat(Room& room, MotionForm form) {
  Descriptor peer;
  Arrival arrival{connectPair(peer, now_)};
  arrival.entry.motion = form;
  arrival.entry.subscriptions.set({{"mode.*"}}, true).value();
  room.admit(std::move(arrival), now_);
  guests_.push_back({std::move(peer), &room.match(), room.match().players().back().id});
}

std::string Arcade::controlsOf(Guest& guest) {
  const Entity* entity = guest.match->stage().world.find(guest.match->findPlayer(guest.player)->entity);
  if (!pilot_ || entity == nullptr) {
    if (random_.chance(0.05)) guest.move = static_cast<Direction>(random_.below(4));
    return fmt::format(R"("move":"{}")", nameOf(guest.move));
  }
  const Input input = pilot_->drive({entity->position, entity->heading, entity->speed}, guest.near);
  return fmt::format(R"("throttle":{:.2f},"brake":{:.2f},"steer":{:.3f})", input.throttle, input.brake, input.steer);
}

void Arcade::play() {
  ++seq_;
  for (Guest& guest : guests_) {
    receiveSome(guest.socket.get(), guest.unread, {});
    std::string_view rest = guest.unread;
    while (const auto frame = takeFrame(rest)) {
      if (frame->payload.starts_with(R"({"type":"error")")) throw std::runtime_error(std::string(frame->payload));
      if (!frame->payload.starts_with(R"({"type":"tick")")) continue;
      ++frames;
      frameBytes += frame->payload.size();
    }
    guest.unread.erase(0, guest.unread.size() - rest.size());
    const std::string input = fmt::format(R"({{"type":"input","seq":{},{}}})", seq_, controlsOf(guest));
    sendAll(guest.socket.get(), clientFrame(Opcode::text, input));
  }
}

void Arcade::tick() {
  now_ += std::chrono::milliseconds(1000) / game_->game->tickRate;
  poller_.poll();
  for (const auto& room : rooms_) room->tick(now_);
  poller_.finishFlushing();
}

void Arcade::save(Checkpoint checkpoint) {
  ++checkpoints;
  spare_ = std::move(checkpoint.state);
  spare_.clear();
}

void Arcade::turnAway(Arrival /*arrival*/, Error error) { throw std::runtime_error(error.message); }

void Arcade::takeBack(std::unique_ptr<Connection> /*connection*/) { throw std::runtime_error("a player was cut off"); }

}  // namespace gamekeeper::testing
