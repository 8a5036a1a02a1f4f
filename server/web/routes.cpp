#include "server/web/routes.hpp"

#include <utility>

#include "protocol/limits.hpp"
#include "server/embedded.hpp"
#include "server/metrics/metrics.hpp"
#include "server/web/console_files.hpp"

namespace gamekeeper {
namespace {

HttpResponse health(std::string_view status) {
  Facts facts;
  facts.text("status", status);
  facts.text("version", GAMEKEEPER_VERSION);
  facts.integer("protocol", protocolVersion);
  return jsonResponse(facts, status == "ok" ? 200 : 503);
}

bool storeIsFailing(const Site& site) { return site.rooms.scribe().health().failing || site.recordings.failing(); }

std::string_view readiness(const Site& site) {
  if (site.reception.stopping()) return "stopping";
  if (site.rooms.handedOver()) return "draining";
  if (storeIsFailing(site)) return "store_failing";
  return site.rooms.vacantShard() ? "ok" : "overloaded";
}

void showWords(Facts& facts, Key key, Names names) {
  const auto list = facts.list(key);
  for (const std::string_view name : names) facts.text({}, name);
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
  auto topics = game.topics();
  topics.push_back(resultSavedTopic);
  showWords(facts, "topics", topics);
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
  return jsonResponse(facts);
}

HttpResponse metricsOf(const Site& site) {
  const Census& census = site.rooms.directory().census();
  const Scribe::Health store = site.rooms.scribe().health();
  const Gauges gauges{.rooms = std::ssize(site.rooms.directory().rooms()),
                      .players = census.players,
                      .connectedPlayers = census.connected,
                      .spectators = census.spectators,
                      .waitingResults = static_cast<std::int64_t>(store.waitingResults),
                      .checkpointAgeSeconds = std::chrono::duration<double>(Clock::now() - store.storedUpTo).count(),
                      .storeWell = !storeIsFailing(site)};
  return {200, renderMetrics(gauges), metricsContentType};
}

/// Nothing if the request's token opens its route.
std::optional<HttpResponse> barDoor(Keys& keys, const HttpRequest& request) {
  const auto clearance = keys.clear(request.address, request.bearer);
  if (!clearance) return errorResponse(clearance.error());
  if (clearance == Clearance::none) {
    return httpRefusal(401, "unauthorized", "send Authorization: Bearer and the token that `gamekeeper token` prints");
  }
  const bool readsOnly =
      request.method == "GET" && (request.path == "/metrics" || request.path == "/api/admin/results");
  if (clearance == Clearance::admin || readsOnly) return std::nullopt;
  return httpRefusal(403, "forbidden", "the read-only token opens only GET /api/admin/results and /metrics");
}

HttpResponse answerAtOnce(const Site& site, const std::string& path) {
  if (path == "/healthz") return health("ok");
  if (path == "/readyz") return health(readiness(site));
  if (path == "/metrics") return metricsOf(site);
  if (path == "/api/games") return games(site.catalogue);
  if (path == "/asyncapi.json") return {200, embeddedFiles().at("../protocol/asyncapi.json")};
  if (path == "/openapi.json") return {200, embeddedFiles().at("web/openapi.json")};
  if (auto file = consoleFile(path)) return std::move(*file);
  if (path == webSocketPath)
    return httpRefusal(426, "upgrade_required", "connect to this path with a WebSocket client");
  return errorResponse({"not_found", "there is no such route; /openapi.json lists them, and the WebSocket is at /ws"});
}

}  // namespace

void routeHttp(const Site& site, AdminApi& admin, HttpRequest request, Respond respond) {
  const bool isAdmin = request.path.starts_with(adminPrefix);
  auto refusal = isAdmin || request.path == "/metrics" ? barDoor(site.keys, request) : std::nullopt;
  if (refusal) {
    respond(std::move(*refusal));
  } else if (isAdmin) {
    admin.answer(std::move(request), std::move(respond));
  } else if (request.method != "GET") {
    respond(errorResponse({"method_not_allowed", "use GET"}));
  } else if (request.path == "/api/rooms") {
    site.listRooms(false, std::move(respond));
  } else {
    respond(answerAtOnce(site, request.path));
  }
}

}  // namespace gamekeeper
