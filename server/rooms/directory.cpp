#include "server/rooms/directory.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

std::int64_t loadOf(const Listing& listing) {
  return 1 + listing.status.players + listing.status.spectators + std::ssize(listing.claims);
}

bool hasVacancy(const Listing& listing) {
  return listing.takesQuickMatches() && listing.status.players + std::ssize(listing.claims) < listing.status.seats;
}

bool hasSeatOn(const Listing& listing, Team team) {
  const auto claimed = std::ranges::count(listing.claims, std::optional(team), &Claim::team);
  return listing.status.teams[team] + claimed < listing.game->game->outline().teams[team].seats;
}

}  // namespace

bool Listing::takesQuickMatches() const {
  const bool abandoned = status.players > 0 && status.connected == 0 && claims.empty();
  const bool wouldWait = status.phase == Phase::playing && !game->game->lateJoin;
  return isPublic && !abandoned && !wouldWait;
}

std::string Listing::row(bool forAdmin) const {
  Facts facts;
  facts.text("room", code);
  facts.text("game", game->game->name);
  facts.text("phase", nameOf(status.phase));
  facts.integer("players", status.players);
  facts.integer("seats", status.seats);
  facts.integer("spectators", status.spectators);
  if (forAdmin) {
    facts.flag("public", isPublic);
    facts.text("node", fence.node);
  }
  return toJson(facts);
}

void Directory::tally(const Listing& listing, std::int64_t sign) {
  loads_[listing.shard] += sign * loadOf(listing);
  census_.players += sign * listing.status.players;
  census_.connected += sign * listing.status.connected;
  census_.spectators += sign * listing.status.spectators;
  if (sign < 0) vacancies_.erase(rankOf(listing));
  if (sign > 0 && hasVacancy(listing)) vacancies_[rankOf(listing)] = &listing;
}

Directory::Rank Directory::rankOf(const Listing& listing) {
  return {std::bit_cast<std::uintptr_t>(listing.game.get()), listing.status.phase >= Phase::playing, listing.serial};
}

void Directory::change(const std::string& code, auto edit) {
  const auto found = rooms_.find(code);
  if (found == rooms_.end()) return;
  Listing& listing = found->second;
  tally(listing, -1);
  edit(listing);
  tally(listing, 1);
}

const Listing* Directory::find(const std::string& code) const {
  const auto found = rooms_.find(code);
  return found == rooms_.end() ? nullptr : &found->second;
}

const Listing* Directory::quickMatch(const HostedGamePtr& game, std::optional<Team> team) const {
  auto next = vacancies_.lower_bound({std::bit_cast<std::uintptr_t>(game.get()), false, 0});
  for (; next != vacancies_.end() && next->second->game == game; ++next) {
    if (!team || hasSeatOn(*next->second, *team)) return next->second;
  }
  return nullptr;
}

std::vector<std::size_t> Directory::shardsByLoad() const {
  std::vector<std::size_t> shards(loads_.size());
  std::iota(shards.begin(), shards.end(), 0);
  std::ranges::sort(shards, {}, [&](std::size_t shard) { return std::pair(loads_[shard], shard); });
  return shards;
}

const Listing& Directory::add(Listing listing) {
  listing.serial = ++opened_;
  listing.status.teams.resize(listing.game->game->outline().teams.size());
  if (!listing.opener.empty()) ++roomsByOpener_[listing.opener];
  const std::string code = listing.code;
  const Listing& added = rooms_[code] = std::move(listing);
  tally(added, 1);
  return added;
}

std::size_t Directory::roomsOpenedBy(const std::string& address) const {
  const auto found = roomsByOpener_.find(address);
  return found == roomsByOpener_.end() ? 0 : found->second;
}

void Directory::claim(const std::string& code, Claim claim) {
  change(code, [&](Listing& listing) { listing.claims.push_back(claim); });
}

void Directory::update(const std::string& code, RoomStatus status, std::optional<Claim> settled) {
  change(code, [&](Listing& listing) {
    listing.status = std::move(status);
    if (!settled) return;
    const auto claim = std::ranges::find(listing.claims, settled->team, &Claim::team);
    if (claim != listing.claims.end()) listing.claims.erase(claim);
  });
}

void Directory::close(const std::string& code) {
  const Listing* listing = find(code);
  if (listing == nullptr) return;
  tally(*listing, -1);
  if (!listing->opener.empty() && --roomsByOpener_[listing->opener] == 0) roomsByOpener_.erase(listing->opener);
  rooms_.erase(code);
}

}  // namespace gamekeeper
