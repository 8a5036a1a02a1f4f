#include "server/rooms/directory.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

std::int64_t loadOf(const Listing& listing) {
  return 1 + listing.status.players + listing.status.spectators + std::ssize(listing.claims);
}

bool hasVacancy(const Listing& listing) {
  const RoomStatus& status = listing.status;
  const bool abandoned = status.connected == 0 && listing.claims.empty();
  const bool wouldWait = status.phase == Phase::playing && !listing.game->game->lateJoin;
  return listing.isPublic && !abandoned && !wouldWait && status.players + std::ssize(listing.claims) < status.seats;
}

bool hasSeatOn(const Listing& listing, Team team) {
  const auto claimed = std::ranges::count(listing.claims, std::optional(team), &Claim::team);
  return listing.status.teams[team] + claimed < listing.game->game->outline().teams[team].seats;
}

}  // namespace

Directory::Rank Directory::rankOf(const Listing& listing) {
  return {std::bit_cast<std::uintptr_t>(listing.game.get()), listing.status.phase >= Phase::playing, listing.serial};
}

void Directory::change(const std::string& code, auto edit) {
  const auto found = rooms_.find(code);
  if (found == rooms_.end()) return;
  Listing& listing = found->second;
  vacancies_.erase(rankOf(listing));
  loads_[listing.shard] -= loadOf(listing);
  edit(listing);
  loads_[listing.shard] += loadOf(listing);
  if (hasVacancy(listing)) vacancies_[rankOf(listing)] = &listing;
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

Result<const Listing*> Directory::open(HostedGamePtr game, const Entry& entry) {
  if (rooms_.size() >= mostRooms)
    return failure("server_full", "the server has {} rooms, which is the most", mostRooms);
  std::string code = newRoomCode();
  while (rooms_.contains(code)) code = newRoomCode();
  const auto shard = static_cast<std::size_t>(std::ranges::min_element(loads_) - loads_.begin());
  RoomStatus status{.seats = static_cast<int>(entry.choices[game->game->seatsOption]),
                    .teams = std::vector<int>(game->game->outline().teams.size())};
  const Listing& listing = rooms_[code] = {code, std::move(game), entry.isPublic, shard, ++opened_, std::move(status)};
  loads_[shard] += loadOf(listing);
  return &listing;
}

void Directory::claim(const std::string& code, Claim claim) {
  change(code, [&](Listing& listing) { listing.claims.push_back(claim); });
}

void Directory::update(const std::string& code, RoomStatus status, std::optional<Claim> settled) {
  change(code, [&](Listing& listing) {
    listing.status = std::move(status);
    if (settled) listing.claims.erase(std::ranges::find(listing.claims, settled->team, &Claim::team));
  });
}

void Directory::close(const std::string& code) {
  const Listing* listing = find(code);
  if (listing == nullptr) return;
  vacancies_.erase(rankOf(*listing));
  loads_[listing->shard] -= loadOf(*listing);
  rooms_.erase(code);
}

}  // namespace gamekeeper
