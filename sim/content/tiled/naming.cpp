#include "sim/content/tiled/naming.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace gamekeeper::tiled {
namespace {

using Words = std::vector<std::string>;

constexpr auto rivalWords = words("seeker", "enemy", "enemies", "monster", "guard", "mob");
/// They go with a role's word, and do not change what it means.
constexpr auto fillerWords = words("player", "hider", "point", "area", "zone", "position", "location", "route", "path");

bool isUpper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool isLower(char letter) { return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) > 127; }

/// In lower case. They end at anything but a letter, and where `frontDoor` or `NPCGuard` starts its second.
Words wordsOf(std::string_view text) {
  Words found(1);
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    const bool beforeLower = index + 1 < text.size() && isLower(text[index + 1]);
    const bool starts = index > 0 && isUpper(letter) && (isLower(text[index - 1]) || beforeLower);
    const bool isLetter = isUpper(letter) || isLower(letter);
    if ((starts || !isLetter) && !found.back().empty()) found.emplace_back();
    if (isLetter) found.back() += inLowerCase(text.substr(index, 1));
  }
  if (found.back().empty()) found.pop_back();
  return found;
}

bool isAmong(std::string_view word, Names names) {
  return findName(names, word) || (word.ends_with('s') && findName(names, word.substr(0, word.size() - 1)));
}

std::optional<Role> roleOf(std::string_view word) {
  if (isAmong(word, words("spawn", "spawnpoint", "playerspawn"))) return Role::spawn;
  if (isAmong(word, words("patrol", "patrolroute", "patrolpath"))) return Role::patrol;
  if (isAmong(word, words("door"))) return Role::door;
  if (isAmong(word, words("pickup"))) return Role::pickup;
  if (isAmong(word, words("npc"))) return Role::npc;
  return std::nullopt;
}

/// The text in lower case, with nothing between its words.
std::string runTogether(std::string_view text) {
  std::string joined;
  for (const std::string& word : wordsOf(text)) joined += word;
  return joined;
}

/// The kind that the text is, or else the longest that it has among its words.
std::optional<std::string> kindIn(std::string_view text, const std::vector<std::string>& kinds, bool alone) {
  const auto same = std::ranges::find(kinds, inLowerCase(text), inLowerCase);
  if (same != kinds.end()) return *same;
  Words all = wordsOf(text);
  std::erase_if(all, [](const std::string& word) { return roleOf(word) || isAmong(word, fillerWords); });
  for (const std::string& kind : kinds) {
    const Words wanted = wordsOf(kind);
    if (!wanted.empty() && (alone ? all == wanted : !std::ranges::search(all, wanted).empty())) return kind;
  }
  return std::nullopt;
}

/// Of several, as in `NPC spawn` and `patrol door`, the one that says the most.
std::optional<Role> roleIn(std::string_view text, bool alone) {
  if (const auto whole = roleOf(runTogether(text))) return whole;
  std::optional<Role> role;
  for (const std::string& word : wordsOf(text)) {
    const auto found = roleOf(word);
    if (alone && !found && !isAmong(word, fillerWords) && !isAmong(word, rivalWords)) return std::nullopt;
    if (found && role != Role::patrol && (!role || found == Role::patrol || *found > *role)) role = found;
  }
  return role;
}

/// A kind is enough, as in `guard`, and outweighs a spawn, as in `coin spawn`. Otherwise `guard room` is a zone.
std::optional<Role> roleOrKindIn(std::string_view text, const MapOptions& options, bool alone) {
  const auto role = roleIn(text, alone);
  if (role && role != Role::spawn) return role;
  const Words all = wordsOf(text);
  if (!role && std::ranges::any_of(all, [](const auto& word) { return isAmong(word, words("zone", "area")); })) {
    return std::nullopt;
  }
  if (kindIn(text, options.npcKinds, !role)) return Role::npc;
  if (kindIn(text, options.pickupKinds, !role)) return Role::pickup;
  return role;
}

std::string kindOf(const MapObject& object, Role role, const std::vector<std::string>& kinds) {
  const std::string stated = object.props.text("kind");
  if (!stated.empty()) return kindIn(stated, kinds, true).value_or(stated);
  for (const std::string& text : {object.className, object.name}) {
    if (auto kind = kindIn(text, kinds, false)) return *kind;
  }
  const bool nameIsKind = roleIn(object.className, false) && !object.name.empty() && !roleIn(object.name, true);
  return nameIsKind ? object.name : std::string(nameOf(role));
}

}  // namespace

Casting castAs(const MapObject& object, const MapOptions& options, bool inGroundLayer) {
  if (object.title().empty() && !object.layer.empty() && !inGroundLayer) {
    return castAs({.name = object.layer, .props = object.props}, options, true);
  }
  auto role = roleOrKindIn(object.className, options, inGroundLayer);
  if (!role) role = roleOrKindIn(object.name, options, inGroundLayer || !object.className.empty());
  // A class of `spawn` leaves it to the name to say of what.
  if (role == Role::spawn && kindIn(object.name, options.npcKinds, true)) role = Role::npc;
  if (role == Role::spawn && kindIn(object.name, options.pickupKinds, true)) role = Role::pickup;
  Casting casting{role.value_or(Role::zone)};
  if (role == Role::npc) casting.kind = kindOf(object, Role::npc, options.npcKinds);
  if (role == Role::pickup) casting.kind = kindOf(object, Role::pickup, options.pickupKinds);
  if (role == Role::spawn) {
    const std::string team = object.props.text("team");
    const Words said = wordsOf(team.empty() ? object.className + ' ' + object.name : team);
    casting.rival = std::ranges::any_of(said, [](const std::string& word) { return isAmong(word, rivalWords); });
  }
  return casting;
}

bool marksStart(const MapObject& object) {
  constexpr auto starts = words("start", "player", "playerstart", "startpoint", "startingpoint", "startposition");
  return findName(starts, runTogether(object.className)) || findName(starts, runTogether(object.name)) ||
         object.props.isTrue("start");
}

std::string inLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

}  // namespace gamekeeper::tiled
