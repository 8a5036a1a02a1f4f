#include "server/admin/admin_api.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <utility>

#include "server/log.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

/// The parts of the path that stand where the pattern has `*`, if the rest is the same.
std::optional<std::vector<std::string>> matchPath(std::string_view pattern, std::string_view path) {
  std::vector<std::string> names;
  for (std::size_t star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
    if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
    const std::string_view name = path.substr(star, path.find('/', star) - star);
    if (name.empty()) return std::nullopt;
    names.emplace_back(name);
    pattern.remove_prefix(star + 1);
    path.remove_prefix(star + name.size());
  }
  return pattern == path ? std::optional(names) : std::nullopt;
}

HttpResponse badCursor(std::string_view parameter) {
  return errorResponse({"bad_request", fmt::format("{} is not a cursor; use the next of an earlier page", parameter)});
}

}  // namespace

AdminApi::AdminApi(const Site& site)
    : site_(site), retry_(site.loop, [this] {
        for (Call& call : std::exchange(postponed_, {})) {
          const auto again = call.answer;
          (this->*again)(std::move(call));
        }
      }) {}

void AdminApi::postpone(Call call) {
  // A node that passed the request on waits only a little longer than this.
  if (Clock::now() - call.began > std::chrono::seconds(4)) {
    call.refuse(roomIsMoving());
    return;
  }
  if (postponed_.empty()) retry_.set(Clock::now() + std::chrono::milliseconds(100));
  postponed_.push_back(std::move(call));
}

void AdminApi::answer(HttpRequest request, Respond respond, bool passedOn) {
  struct Route {
    std::string_view method;
    std::string_view pattern;
    void (AdminApi::*answer)(Call);
  };
  static constexpr std::array routes{
      Route{"GET", "rooms", &AdminApi::listRooms},
      Route{"POST", "rooms", &AdminApi::createRoom},
      Route{"GET", "rooms/*", &AdminApi::inspectRoom},
      Route{"DELETE", "rooms/*", &AdminApi::closeRoom},
      Route{"DELETE", "rooms/*/players/*", &AdminApi::kickPlayer},
      Route{"POST", "rooms/*/*", &AdminApi::directRoom},
      Route{"GET", "results", &AdminApi::listResults},
      Route{"DELETE", "results", &AdminApi::forgetResults},
      Route{"GET", "recordings", &AdminApi::listRecordings},
      Route{"GET", "recordings/*", &AdminApi::readRecording},
      Route{"GET", "nodes", &AdminApi::listNodes},
      Route{"POST", "nodes/*/drain", &AdminApi::drainNode},
  };
  std::string methods;
  for (const Route& route : routes) {
    auto names = matchPath(route.pattern, std::string_view(request.path).substr(adminPrefix.size()));
    if (!names) continue;
    if (route.method == request.method) {
      (this->*route.answer)(Call{std::move(request), std::move(respond), passedOn, std::move(*names), route.answer});
      return;
    }
    methods += fmt::format("{}{}", methods.empty() ? "" : ", ", route.method);
  }
  if (methods.empty()) {
    respond(errorResponse({"not_found", "there is no such route; /openapi.json lists them"}));
    return;
  }
  HttpResponse refusal = errorResponse({"method_not_allowed", "this route takes " + methods});
  refusal.headers.emplace_back("Allow", methods);
  respond(std::move(refusal));
}

void AdminApi::passOn(Call call, const std::string& node) const {
  site_.cluster->forward(node, std::move(call.request),
                         [respond = std::move(call.respond)](Result<HttpResponse> response) mutable {
                           respond(response ? std::move(*response) : errorResponse(response.error()));
                         });
}

void AdminApi::inStore(Call call, std::function<HttpResponse(Store&)> work) {
  site_.rooms.scribe().run([this, respond = std::move(call.respond), work = std::move(work)](Store& store) mutable {
    HttpResponse response;
    try {
      response = work(store);
    } catch (const StoreFailure& failed) {
      response = errorResponse({"unavailable", fmt::format("the store is failing: {}", failed.what())});
    }
    site_.loop.post(
        [respond = std::move(respond), response = std::move(response)]() mutable { respond(std::move(response)); });
  });
}

void AdminApi::listResults(Call call) {
  const std::string after = call.request.query["after"];
  const std::string_view limit = call.request.query.try_emplace("limit", "100").first->second;
  std::size_t most = 0;
  if (std::from_chars(limit.begin(), limit.end(), most).ptr != limit.end() || most < 1 || most > mostResultsInPage) {
    call.refuse({"bad_request", fmt::format("limit is not a whole number from 1 to {}", mostResultsInPage)});
    return;
  }
  inStore(std::move(call), [after, most](Store& store) {
    const auto page = store.results(after, most);
    if (!page) return badCursor("after");
    Facts facts;
    facts.text("next", page->next);
    return listResponse("results", page->results, facts);
  });
}

void AdminApi::forgetResults(Call call) {
  const std::string through = call.request.query["through"];
  inStore(std::move(call), [through](Store& store) {
    return !through.empty() && store.forgetResults(through) ? jsonResponse({}) : badCursor("through");
  });
}

void AdminApi::listOwnRecordings(Respond respond) {
  disk_.post([this, respond = std::move(respond)]() mutable {
    std::vector<std::string> rows;
    for (const Recordings::Item& item : site_.recordings.list()) {
      Facts row;
      row.text("name", item.name);
      row.integer("bytes", static_cast<std::int64_t>(item.bytes));
      row.integer("modifiedAt", item.modifiedAt);
      if (site_.cluster != nullptr)
        row.text("url", fmt::format("{}{}recordings/{}", site_.url, adminPrefix, item.name));
      rows.push_back(toJson(row));
    }
    site_.loop.post([respond = std::move(respond), rows = std::move(rows)]() mutable {
      respond(listResponse("recordings", rows));
    });
  });
}

void AdminApi::gatherRecordings(Cluster::Then<std::string> then) {
  struct Gathering {
    std::size_t awaited = 0;
    nlohmann::json rows = nlohmann::json::array();
    Cluster::Then<std::string> then;
  };
  site_.cluster->nodes([this, then = std::move(then)](const Result<std::vector<Peer>>& peers) mutable {
    if (!peers || peers->empty()) {
      then(failure("unavailable", "the cluster's nodes cannot be listed just now; try again"));
      return;
    }
    const auto gathering = std::make_shared<Gathering>();
    gathering->awaited = peers->size();
    gathering->then = std::move(then);
    const auto gather = [gathering](const Result<HttpResponse>& response) {
      // A node that has just died has none to give.
      if (response && response->status == 200) {
        const auto page = nlohmann::json::parse(response->body);
        for (const auto& row : page.at("recordings")) gathering->rows.push_back(row);
      }
      if (--gathering->awaited > 0) return;
      std::sort(gathering->rows.begin(), gathering->rows.end(),
                [](const auto& a, const auto& b) { return a.at("modifiedAt") > b.at("modifiedAt"); });
      gathering->then(nlohmann::json{{"recordings", gathering->rows}}.dump() + '\n');
    };
    for (const Peer& peer : *peers)
      site_.cluster->forward(peer.node, {"GET", fmt::format("{}recordings", adminPrefix)}, gather);
  });
}

void AdminApi::listRecordings(Call call) {
  if (site_.cluster == nullptr || call.passedOn) {
    listOwnRecordings(std::move(call.respond));
    return;
  }
  gatherRecordings([respond = std::move(call.respond)](Result<std::string> body) mutable {
    respond(body ? HttpResponse{200, std::move(*body)} : errorResponse(body.error()));
  });
}

void AdminApi::readRecording(Call call) {
  const auto reply = [this](Call asked, Result<std::string> bytes) {
    if (bytes || site_.cluster == nullptr) {
      asked.respond(bytes ? HttpResponse{200, std::move(*bytes), "application/gzip"} : errorResponse(bytes.error()));
      return;
    }
    // A recording is too large to pass through Redis, so the caller is sent to the node that has it.
    gatherRecordings([this, asked = std::move(asked), error = bytes.error()](const Result<std::string>& body) mutable {
      const auto page = nlohmann::json::parse(body.value_or(R"({"recordings": []})"));
      for (const auto& row : page.at("recordings")) {
        const std::string url = row.at("url");
        if (row.at("name") != asked.names[0] || url.starts_with(site_.url + std::string(adminPrefix))) continue;
        asked.respond({307, "{}\n", "application/json", {{"Location", url}}});
        return;
      }
      asked.refuse(body ? error : body.error());
    });
  };
  disk_.post([this, reply, call = std::move(call)]() mutable {
    auto bytes = site_.recordings.read(call.names[0]);
    site_.loop.post([reply, call = std::move(call), bytes = std::move(bytes)]() mutable {
      reply(std::move(call), std::move(bytes));
    });
  });
}

void AdminApi::listNodes(Call call) {
  site_.listNodes([respond = std::move(call.respond)](const Result<std::vector<Peer>>& peers) mutable {
    std::vector<std::string> rows;
    for (const Peer& peer : peers.value_or(std::vector<Peer>())) rows.push_back(peer.json);
    respond(peers ? listResponse("nodes", rows) : errorResponse(peers.error()));
  });
}

void AdminApi::drainNode(Call call) {
  const std::string node = call.names[0];
  if (node != site_.rooms.node()) {
    if (site_.cluster == nullptr || call.passedOn) {
      call.refuse({"node_not_found", "there is no such node; /api/admin/nodes lists them"});
    } else {
      passOn(std::move(call), node);
    }
    return;
  }
  site_.listNodes([this, call = std::move(call)](const Result<std::vector<Peer>>& peers) mutable {
    if (!peers) {
      call.refuse(peers.error());
      return;
    }
    const auto heir = std::ranges::find_if(
        *peers, [&](const Peer& peer) { return !peer.draining && peer.node != site_.rooms.node(); });
    if (heir == peers->end()) {
      call.refuse({"no_other_node", "no other node could take this one's rooms"});
      return;
    }
    log(LogLevel::info, "draining", {{"rooms", std::ssize(site_.rooms.directory().rooms())}});
    site_.rooms.handOver(webSocketAt(heir->url));
    call.respond(jsonResponse({}));
  });
}

}  // namespace gamekeeper
