#include "protocol/replies.hpp"

#include "protocol/limits.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/rules/game.hpp"

namespace gamekeeper {
namespace {

Facts reply(std::string_view type, std::string_view id) {
  Facts facts;
  facts.text("type", type);
  if (!id.empty()) facts.json("id", id);
  return facts;
}

}  // namespace

std::string welcomeReply(std::string_view id, const Welcome& welcome) {
  Facts facts = reply("welcome", id);
  facts.integer("protocol", protocolVersion);
  facts.text("room", welcome.room);
  facts.text("game", welcome.game->name);
  facts.text("rules", welcome.game->rules);
  facts.integer("tickRate", welcome.game->tickRate);
  facts.id("player", welcome.player);
  facts.text("token", welcome.token);
  facts.integer("epoch", welcome.epoch);
  if (welcome.missed) facts.flag("missed", true);
  return toJson(facts);
}

std::string okReply(std::string_view id) { return toJson(reply("ok", id)); }

std::string errorReply(std::string_view id, const Error& error) {
  Facts facts = reply("error", id);
  facts.text("code", error.code);
  facts.text("message", error.message);
  return toJson(facts);
}

std::string pongReply(std::string_view id, std::optional<Tick> tick, bool paused) {
  Facts facts = reply("pong", id);
  if (tick) facts.integer("tick", *tick);
  if (paused) facts.flag("paused", true);
  return toJson(facts);
}

std::string redirectReply(std::string_view id, std::string_view url) {
  Facts facts = reply("redirect", id);
  facts.text("url", url);
  return toJson(facts);
}

}  // namespace gamekeeper
