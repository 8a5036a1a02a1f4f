// The first look at a request: its type and id and, for an input, all of it. No JSON tree is built.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/input.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

enum class RequestType : std::uint8_t {
  input,
  join,
  create,
  watch,
  resume,
  action,
  subscribe,
  unsubscribe,
  mode,
  difficulty,
  start,
  leave,
  resync,
  minds,
  ping
};
constexpr auto namesOf(RequestType /*tag*/) {
  return words("input", "join", "create", "watch", "resume", "action", "subscribe", "unsubscribe", "mode", "difficulty",
               "start", "leave", "resync", "minds", "ping");
}

/// Whether it asks for a place in a room.
constexpr bool isEntry(RequestType type) { return type >= RequestType::join && type <= RequestType::resume; }

struct Envelope {
  /// As JSON, to put in the reply; empty if there is none. It is known for most bad requests too.
  std::string id;
  Result<RequestType> type;
  std::optional<std::int64_t> seq;
  Input input;
};

/// `controls` are those of the sender's game, if it is in one.
Envelope readEnvelope(std::string_view text, std::optional<Controls> controls);

}  // namespace gamekeeper
