// What clients send: WebSocket frames, and the messages in them.
#include <nlohmann/json.hpp>

#include <ranges>

#include "protocol/limits.hpp"
#include "protocol/replies.hpp"
#include "protocol/requests.hpp"
#include "server/net/frame_reader.hpp"
#include "server/net/socket.hpp"
#include "tests/fuzz/targets.hpp"

namespace gamekeeper::fuzzing {
namespace {

/// As a room does it. An entry seats a player, and a command is the host's.
Result<> obey(const HostedGame& hosted, std::unique_ptr<Match>& match, const Envelope& request, std::string_view text) {
  if (!request.type) return std::unexpected(request.type.error());
  const RequestType type = *request.type;
  if (isEntry(type)) {
    const auto destination = readDestination(type, text);
    const auto entry = destination ? readEntry(type, text, *hosted.game) : std::unexpected(destination.error());
    if (!entry) return std::unexpected(entry.error());
    if (type == RequestType::watch || type == RequestType::resume) return {};
    if (!match) match = std::make_unique<Match>(hosted.game, 1, entry->choices);
    const auto joined = match->join(entry->applicant);
    return joined ? Result<>() : std::unexpected(joined.error());
  }
  const auto command = readCommand(type, text, *hosted.game);
  if (!command) return std::unexpected(command.error());
  if (!match || match->players().empty()) return {};
  if (type == RequestType::input) match->steer(match->host(), request.input);
  if (type == RequestType::action) return match->act(match->host(), command->name, command->data);
  if (type == RequestType::mode) return match->commandMode(command->modeAction, command->name);
  if (type == RequestType::difficulty) return match->setDifficulty(command->difficulty, command->team);
  return type == RequestType::start ? match->start() : Subscriptions().set(command->topics, true);
}

/// A game's byte, and then a message on each line.
void readMessages(std::string_view input) {
  const HostedGame& hosted = *takeGame(input);
  std::unique_ptr<Match> match;
  for (const auto line : std::views::split(input, '\n')) {
    const std::string_view text(line.begin(), line.end());
    const Envelope request = readEnvelope(text, hosted.game->outline().controls);
    const Result<> done = obey(hosted, match, request, text);
    const std::string reply = accepted(done) ? okReply(request.id) : errorReply(request.id, done.error());
    require(nlohmann::json::accept(reply), "a reply is JSON in UTF-8", reply);
  }
  if (match) playAndShow(*match, 2);
}

Inputs messageSeeds() {
  constexpr auto talks = words(
      R"({"type":"join","id":1,"game":"hunt","name":"Adá","data":{"skin":[1,2.5],"hat":null},"subscribe":["mode.*"]}
{"type":"action","id":"a","name":"lure","data":{"at":[1,2]}}
{"type":"difficulty","difficulty":"smart","team":"seekers"})",
      R"({"type":"create","game":"race","public":true,"options":{"seats":2,"lobbySeconds":0,"difficulty":"dumb"}}
{"type":"mode","action":"start","mode":"double-score"}
{"type":"start"})",
      R"({"type":"watch","room":"k7qm 2xrd","subscribe":{"topics":["*"],"modes":["double-score"]}}
{"type":"unsubscribe","topics":"round.started"})",
      R"({"type":"resume","token":"K7QM2XRD.abc","epoch":1,"after":3.0})",
      R"({"type":"input","seq":1,"throttle":1,"brake":0,"steer":-2e-1}
{"type":"input","seq":2,"move":[0.6,-0.8]}
{"type":"input","move":"up"}
{"type":"input","turn":"left"})");
  Inputs seeds;
  for (std::size_t game = 0; game < knownGames().size(); ++game) {
    for (const std::string_view talk : talks) seeds.push_back(std::string(1, static_cast<char>(game)).append(talk));
  }
  return seeds;
}

void readFrames(std::string_view input) {
  constexpr std::size_t largest = 300;
  // With no descriptor, it has only the bytes that came early.
  Socket socket{Descriptor(), input};
  FrameReader reader(largest);
  for (auto reading = reader.read(socket); reading.status <= FrameReader::Status::ping; reading = reader.read(socket)) {
    require(std::string(reading.payload).size() <= largest, "no message exceeds the limit");
  }
}

/// Each is masked with zeros: a whole text; a text in two fragments round a ping; a long binary one; a close.
Inputs frameSeeds() {
  using namespace std::string_literals;
  return {"\x81\x82\0\0\0\0{}"s, "\x01\x81\0\0\0\0{\x89\x81\0\0\0\0!\x80\x81\0\0\0\0}"s,
          "\x82\xfe\x01\x2c\0\0\0\0"s + std::string(300, 'x'), "\x88\x84\0\0\0\0\x03\xe8ok"s};
}

}  // namespace

const Target messages{"messages", Shape::text, readMessages, messageSeeds};
const Target frames{"frames", Shape::bytes, readFrames, frameSeeds};

}  // namespace gamekeeper::fuzzing
