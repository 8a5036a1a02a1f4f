#include "server/cluster/cluster.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "server/log.hpp"
#include "server/secrets.hpp"
#include "server/store/store.hpp"

namespace gamekeeper {
namespace {

constexpr std::chrono::milliseconds beatEvery{100};
constexpr std::uint64_t beatsBetweenLooksAround = 5;
constexpr int looksThatOutlastTheDead = 20;
constexpr std::chrono::seconds longestForward{5};

std::string flagOf(bool flag) { return flag ? "1" : "0"; }
std::string purposeOf(const Wish& wish) { return flagOf(wish.quick) + wish.game->game->name; }

/// As a JSON list.
std::string freeSeatsByTeam(const Game& game, const std::vector<int>& taken) {
  std::vector<int> free;
  for (const Outline::Side& side : game.outline().teams)
    free.push_back(side.seats - (taken.empty() ? 0 : taken[free.size()]));
  return fmt::format("{}", free);
}

}  // namespace

/// An admin's request, or with a status the reply to one.
struct Cluster::Letter {
  std::string from;
  std::uint64_t serial = 0;
  unsigned status = 0;
  std::string method;
  std::string path;
  std::string body;
  std::string ticket;

  void describe(Archive& archive) { archive(from, serial, status, method, path, body, ticket); }
};

Cluster::Cluster(Loop& loop, RedisAddress address, std::string node)
    : loop_(loop), node_(std::move(node)), beat_(loop, [this] { beat(); }), redis_(std::move(address), node_) {}

Cluster::~Cluster() = default;

std::string Cluster::agreeOn(const std::string& kind, const std::string& offer) {
  return tokens_[kind] = redis_.call("token", {kind, offer}).text;
}

void Cluster::start(std::string url) {
  url_ = std::move(url);
  redis_.call("beat", beatArguments());
  beat_.set(Clock::now());
}

void Cluster::leave() {
  worker_.stop();
  try {
    redis_.call("leave");
  } catch (const StoreFailure&) {  // NOLINT(bugprone-empty-catch): its entry expires by itself
  }
}

void Cluster::call(std::string_view function, std::vector<std::string> arguments, Then<RedisReply> then) {
  worker_.post([this, function, arguments = std::move(arguments), then = std::move(then)]() mutable {
    Result<RedisReply> reply;
    try {
      reply = redis_.call(function, arguments);
    } catch (const StoreFailure&) {
      // The scribe meets the same failure, and logs it. Clients are not told where Redis is.
      reply = failure("unavailable",
                      "the cluster's Redis cannot be reached, so only this node's running rooms can be "
                      "entered; try again");
    }
    if (then) loop_.post([reply = std::move(reply), then = std::move(then)]() mutable { then(std::move(reply)); });
  });
}

std::vector<std::string> Cluster::beatArguments() const {
  NodeReport report = hooks.report();
  // A game's name comes from a file's, so it has no slash.
  return {url_,
          std::to_string(report.load),
          std::to_string(report.shards),
          fmt::format("/{}/", fmt::join(report.games, "/")),
          flagOf(report.open),
          flagOf(report.draining),
          std::move(report.json)};
}

void Cluster::beat() {
  while (!awaited_.empty() && awaited_.begin()->second.until < Clock::now())
    settle(awaited_.begin()->first, failure("unavailable", "the node did not answer; it may or may not have acted"));
  if (beats_++ % beatsBetweenLooksAround == 0) findRefuge();
  call("beat", beatArguments(), [this](Result<RedisReply> reply) {
    beat_.set(Clock::now() + beatEvery);
    if (!reply) return;
    if (std::exchange(behind_, false) || (*reply)[0] == "1") {
      for (const auto& [kind, token] : tokens_) call("token", {kind, token}, nullptr);
      hooks.republish();
    }
    for (const RedisReply& letter : reply->items.at(1).items) open(letter.text);
  });
}

void Cluster::findRefuge() {
  nodes([this](Result<std::vector<Peer>> peers) {
    if (!peers) return;
    looksWithTwin_ = std::ranges::count(*peers, url_, &Peer::url) > 1 ? looksWithTwin_ + 1 : 0;
    if (looksWithTwin_ == looksThatOutlastTheDead)
      log(LogLevel::error, "another node has the same --public-url, so clients cannot be sent to either",
          {{"url", url_}});
    std::erase_if(*peers, [&](const Peer& peer) { return peer.draining || peer.url == url_; });
    refuge_ = peers->empty() ? "" : webSocketAt((*peers)[newSeed() % peers->size()].url);
  });
}

void Cluster::place(std::string_view function, std::vector<std::string> arguments, std::string ticket,
                    Then<Placement> then) {
  call(function, std::move(arguments),
       [this, ticket = std::move(ticket), then = std::move(then)](Result<RedisReply> reply) mutable {
         if (!reply) {
           then(std::unexpected(reply.error()));
           return;
         }
         const RedisReply& row = *reply;
         // Another node at this one's address is its own past life, whose rooms are about to move.
         if (row[0] == "at" && (row[2] == node_ || row[3] != url_)) {
           then(Placement{row[1], row[2], row[2] == node_ ? "" : row[3], ticket, !row[4].empty()});
         } else if (row[0] == "full") {
           then(failure("server_busy", "no node can take another room of that game; try again later"));
         } else {
           then(std::unexpected(Error{row[0] == "none" ? "room_not_found" : "room_moving", {}}));
         }
       });
}

void Cluster::locate(const std::string& room, Then<Placement> then) { place("locate", {room}, {}, std::move(then)); }

void Cluster::reserve(const Wish& wish, Then<Placement> then) {
  const std::string ticket = randomLetters(20) + (wish.team ? fmt::format("-{}", *wish.team) : "");
  place("reserve",
        {ticket, purposeOf(wish), wish.game->game->name, wish.game->content->hash(), flagOf(wish.quick), newRoomCode(),
         std::to_string(wish.seats), freeSeatsByTeam(*wish.game->game, {})},
        ticket, std::move(then));
}

void Cluster::redeem(const std::string& ticket, const Wish& wish, Then<Placement> then) {
  place("redeem", {ticket, purposeOf(wish)}, ticket, std::move(then));
}

void Cluster::publish(const Listing& listing, const std::string& settledTicket) {
  const RoomStatus& status = listing.status;
  const int free = status.seats - status.players;
  call("publish",
       {listing.code, std::to_string(listing.fence.takeovers), settledTicket, listing.game->content->hash(),
        flagOf(free > 0 && listing.takesQuickMatches()), flagOf(status.phase >= Phase::playing),
        listing.isPublic ? listing.row(false) : "", listing.row(true), std::to_string(free),
        freeSeatsByTeam(*listing.game->game, status.teams)},
       [this](const Result<RedisReply>& reply) { behind_ |= !reply; });
}

void Cluster::rooms(bool forAdmin, Then<std::vector<std::string>> then) {
  const auto rowsOf = [](Result<RedisReply> reply) -> Result<std::vector<std::string>> {
    if (!reply) return std::unexpected(reply.error());
    return std::move(*reply).texts();
  };
  if (forAdmin) {
    call("rooms", {"all"},
         [=, then = std::move(then)](Result<RedisReply> reply) mutable { then(rowsOf(std::move(reply))); });
    return;
  }
  browsing_.push_back(std::move(then));
  if (browsing_.size() > 1) return;
  call("rooms", {"public"}, [=, this](Result<RedisReply> reply) {
    const auto rows = rowsOf(std::move(reply));
    for (auto& browser : std::exchange(browsing_, {})) browser(rows);
  });
}

void Cluster::nodes(Then<std::vector<Peer>> then) {
  call("nodes", {}, [then = std::move(then)](Result<RedisReply> reply) mutable {
    if (!reply) {
      then(std::unexpected(reply.error()));
      return;
    }
    std::vector<Peer> peers;
    for (const RedisReply& row : reply->items) peers.emplace_back(row[0], row[1], row[2] == "1", row[3]);
    std::ranges::sort(peers, {}, &Peer::url);
    then(std::move(peers));
  });
}

void Cluster::forward(const std::string& node, HttpRequest request, Then<HttpResponse> then) {
  const std::uint64_t serial = ++letters_;
  awaited_[serial] = {Clock::now() + longestForward, std::move(then)};
  const Letter letter{node_, serial, 0, request.method, request.path, request.body, request.query["ticket"]};
  call("mail", {node, save(letter)}, [this, serial](const Result<RedisReply>& reply) {
    if (!reply) {
      settle(serial, std::unexpected(reply.error()));
    } else if (reply->text == "0") {
      settle(serial, failure("node_not_found", "the cluster has no such node; /api/admin/nodes lists them"));
    }
  });
}

void Cluster::settle(std::uint64_t serial, Result<HttpResponse> response) {
  if (auto awaited = awaited_.extract(serial)) awaited.mapped().then(std::move(response));
}

void Cluster::open(std::string_view bytes) {
  Letter letter;
  if (!restore(letter, bytes)) return;
  if (letter.status != 0) {
    settle(letter.serial, HttpResponse{letter.status, std::move(letter.body)});
    return;
  }
  HttpRequest request{letter.method, letter.path};
  request.body = std::move(letter.body);
  request.query["ticket"] = letter.ticket;
  hooks.respond(std::move(request), [this, to = letter.from, serial = letter.serial](HttpResponse response) {
    call("mail", {to, save(Letter{node_, serial, response.status, {}, {}, std::move(response.body)})}, nullptr);
  });
}

}  // namespace gamekeeper
