#include "server/web/site.hpp"

#include <utility>

#include "server/metrics/metrics.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

unsigned statusOf(std::string_view code) {
  if (code.ends_with("not_found") || code == "unknown_game" || code == "unknown_mode") return 404;
  if (code.starts_with("bad_")) return 400;
  if (code == "unavailable" || code.starts_with("server_")) return 503;
  if (code == "method_not_allowed") return 405;
  if (code == "too_many_guesses") return 429;
  return 409;
}

}  // namespace

NodeReport Site::report() const {
  const Census& census = rooms.directory().census();
  const auto roomCount = std::ssize(rooms.directory().rooms());
  Facts facts;
  facts.text("node", rooms.node());
  facts.text("url", url);
  facts.text("version", GAMEKEEPER_VERSION);
  facts.flag("draining", rooms.handedOver());
  facts.integer("rooms", roomCount);
  facts.integer("players", census.players);
  facts.integer("spectators", census.spectators);
  facts.integer("ticks", static_cast<std::int64_t>(totalOf(Counter::ticks)));
  facts.json("tickSeconds", fmt::format("{:.6f}", secondsOf(Timing::tick)));
  facts.integer("bytesSent", static_cast<std::int64_t>(totalOf(Counter::bytesSent)));
  facts.integer("bytesReceived", static_cast<std::int64_t>(totalOf(Counter::bytesReceived)));

  NodeReport report{.load = roomCount + census.players + census.spectators,
                    .shards = rooms.shards(),
                    .open = rooms.vacantShard().has_value(),
                    .draining = rooms.handedOver()};
  report.json = toJson(facts);
  for (const HostedGamePtr& hosted : catalogue.games()) report.games.push_back(hosted->game->name);
  return report;
}

void Site::listRooms(bool forAdmin, Respond respond) const {
  if (cluster != nullptr) {
    cluster->rooms(forAdmin, [respond = std::move(respond)](const Result<std::vector<std::string>>& rows) mutable {
      respond(rows ? listResponse("rooms", *rows) : errorResponse(rows.error()));
    });
    return;
  }
  std::vector<std::string> rows;
  for (const auto& [code, listing] : rooms.directory().rooms()) {
    if (forAdmin || listing.isPublic) rows.push_back(listing.row(forAdmin));
  }
  respond(listResponse("rooms", rows));
}

void Site::listNodes(Cluster::Then<std::vector<Peer>> then) const {
  if (cluster != nullptr) {
    cluster->nodes(std::move(then));
  } else {
    then(std::vector{Peer{rooms.node(), url, rooms.handedOver(), report().json}});
  }
}

HttpResponse jsonResponse(const Facts& facts, unsigned status) { return {status, toJson(facts) + '\n'}; }

HttpResponse listResponse(Key key, const std::vector<std::string>& rows, Facts others) {
  {
    const auto list = others.list(key);
    for (const std::string& row : rows) others.json({}, row);
  }
  return jsonResponse(others);
}

HttpResponse errorResponse(const Error& error) { return httpRefusal(statusOf(error.code), error.code, error.message); }

}  // namespace gamekeeper
