#include "server/web/routes.hpp"

#include "protocol/limits.hpp"
#include "server/rooms/reception.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

HttpResponse json(const Facts& facts, unsigned status = 200) { return {status, toJson(facts) + '\n'}; }

HttpResponse health(bool well) {
  Facts facts;
  facts.text("status", well ? "ok" : "stopping");
  return json(facts, well ? 200 : 503);
}

void showWords(Facts& facts, Key key, Names names) {
  const auto list = facts.list(key);
  for (const std::string_view name : names) facts.text({}, name);
}

HttpResponse index() {
  Facts facts;
  facts.text("name", "Gamekeeper");
  facts.text("version", GAMEKEEPER_VERSION);
  facts.integer("protocol", protocolVersion);
  showWords(facts, "routes", words(webSocketPath, "/healthz", "/readyz", "/api/games", "/api/rooms"));
  return json(facts);
}

void showGame(const Game& game, Facts& facts) {
  const Outline& outline = game.outline();
  facts.text("name", game.name);
  facts.text("rules", game.rules);
  if (!game.description.empty()) facts.text("description", game.description);
  facts.integer("tickRate", game.tickRate);
  facts.integer("seats", outline.seats);
  facts.integer("bots", outline.bots);
  facts.text("difficulty", nameOf(game.difficulty));
  showWords(facts, "modes", game.modeIds());
  showWords(facts, "actions", game.actions());
  showWords(facts, "topics", game.topics());
  {
    const auto teams = facts.list("teams");
    for (const Outline::Side& side : outline.teams) {
      const auto team = facts.object();
      facts.text("name", side.name);
      facts.integer("seats", side.seats);
      facts.integer("bots", side.bots);
    }
  }
  const auto options = facts.object("options");
  for (const Option& option : game.options) {
    const auto limits = facts.object(Key(option.name));
    facts.thousandths("default", option.usual);
    facts.thousandths(option.range.above ? Key("above") : Key("min"), option.range.least);
    facts.thousandths("max", option.range.most);
  }
}

HttpResponse games(const Catalogue& catalogue) {
  Facts facts;
  {
    const auto list = facts.list("games");
    for (const HostedGamePtr& hosted : catalogue.games()) {
      const auto game = facts.object();
      showGame(*hosted->game, facts);
    }
  }
  return json(facts);
}

HttpResponse rooms(const Directory& directory) {
  Facts facts;
  {
    const auto list = facts.list("rooms");
    for (const auto& [code, listing] : directory.rooms()) {
      if (!listing.isPublic) continue;
      const auto room = facts.object();
      facts.text("room", code);
      facts.text("game", listing.game->game->name);
      facts.text("phase", nameOf(listing.status.phase));
      facts.integer("players", listing.status.players);
      facts.integer("seats", listing.status.seats);
      facts.integer("spectators", listing.status.spectators);
    }
  }
  return json(facts);
}

}  // namespace

HttpResponse respond(const HttpRequest& request, const Catalogue& catalogue, const Reception& reception) {
  if (request.method != "GET") return httpRefusal(405, "method_not_allowed", "use GET");
  if (request.path == "/") return index();
  if (request.path == "/healthz") return health(true);
  if (request.path == "/readyz") return health(!reception.stopping());
  if (request.path == "/api/games") return games(catalogue);
  if (request.path == "/api/rooms") return rooms(reception.directory());
  if (request.path == webSocketPath)
    return httpRefusal(426, "upgrade_required", "connect to this path with a WebSocket client");
  return httpRefusal(404, "not_found", "there is no such route; / lists them, and the WebSocket is at /ws");
}

}  // namespace gamekeeper
