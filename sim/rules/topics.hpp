// The topics of the events that every room has, whatever its rule set.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/modes/mode_machine.hpp"
#include "sim/rules/stage.hpp"

namespace gamekeeper {

enum class SeatChange : std::uint8_t { joined, left, dropped, resumed };

// Each list is in the order of its enumeration.
inline constexpr auto phaseTopics = words("round.lobby", "round.countdown", "round.started", "round.finished");
inline constexpr auto seatTopics = words("player.joined", "player.left", "player.dropped", "player.resumed");
inline constexpr auto modeTopics = words("mode.started", "mode.paused", "mode.resumed", "mode.completed", "mode.failed",
                                         "mode.cancelled", "mode.ready");
inline constexpr std::string_view promptTopic = "hud.prompt";
/// What the topics of a script's own events start with.
inline constexpr std::string_view scriptTopicPrefix = "game.";
/// Raised by the server, not by the match, so scripts and triggers do not hear it.
inline constexpr std::string_view resultSavedTopic = "result.saved";
inline constexpr std::string_view pickupTopic = "pickup.taken";
inline constexpr std::string_view zoneEnteredTopic = "zone.entered";
inline constexpr std::string_view zoneLeftTopic = "zone.left";
inline constexpr std::string_view npcTouchedTopic = "npc.touched";
inline constexpr std::string_view npcSpottedTopic = "npc.spotted";
inline constexpr std::string_view npcUnreachableTopic = "npc.unreachable";
inline constexpr auto npcTopics = words(npcTouchedTopic, npcSpottedTopic, npcUnreachableTopic);

constexpr std::string_view topicOf(Phase entered) { return phaseTopics[static_cast<std::size_t>(entered)]; }
constexpr std::string_view topicOf(SeatChange change) { return seatTopics[static_cast<std::size_t>(change)]; }
constexpr std::string_view topicOf(ModeChange change) { return modeTopics[static_cast<std::size_t>(change)]; }

}  // namespace gamekeeper
