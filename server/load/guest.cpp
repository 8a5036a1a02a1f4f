#include "server/load/guest.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "server/load/glance.hpp"
#include "server/load/hands.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

constexpr int mostRedirects = 5;
constexpr std::size_t mostRoadPoints = 5'000'000;
constexpr std::uint64_t mostQuietTicks = 1'000'000;
constexpr std::array everyControls{Controls::move, Controls::course, Controls::pedals, Controls::turn};

class Guest final : public Visitor {
 public:
  Guest(Outing& outing, std::size_t number) : outing_(outing), number_(number), hands_(number) {}

  void begin(Visit& visit) override {
    redirects_ = 0;
    visit.dial(outing_.endpoint);
  }

  void opened(Visit& visit) override {
    glance_ = Glance(outing_.compact);
    world_ = nullptr;
    visit.send(toJson(entry()));
  }

  void read(Visit& visit, std::string_view message) override {
    if (message.starts_with(R"({"type":"tick")")) {
      readTick(visit, message);
    } else if (message.starts_with(R"({"type":"snapshot")")) {
      visit.noteSeated();
      tick_ = tickIn(message);
      glance_.read(message);
    } else if (!outing_.knowsWorld || !message.starts_with(R"({"type":"world")")) {
      try {
        readReply(visit, nlohmann::json::parse(message));
      } catch (const std::exception& error) {
        throw Mishap{"bad_reply", fmt::format("a message is not Gamekeeper's: {}", error.what())};
      }
    }
  }

  void act(Visit& visit) override {
    if (!visit.seated() || !plays()) return;
    if (outing_.controls) {
      steer(visit, *outing_.controls);
    } else if (visit.now() >= outing_.nextProbe) {
      probe(visit);
    }
  }

  void leave(Visit& visit) override {
    seatToken_.clear();
    visit.send(R"({"type":"leave","id":"leave"})");
  }

 private:
  bool plays() const { return outing_.watch.empty(); }

  Facts entry() const {
    Facts facts;
    if (outing_.compact) facts.text("motion", "compact");
    if (!seatToken_.empty()) {
      facts.text("type", "resume");
      facts.text("token", seatToken_);
      return facts;
    }
    facts.text("type", plays() ? "join" : "watch");
    facts.text(plays() ? Key("game") : Key("room"), plays() ? outing_.game : outing_.watch);
    facts.text("name", fmt::format("Load {}", number_ + 1));
    if (number_ < outing_.tokens.size()) facts.text("auth", outing_.tokens[number_]);
    if (!outing_.topics.empty()) {
      const auto list = facts.list("subscribe");
      for (const std::string& topic : outing_.topics) facts.text({}, topic);
    }
    return facts;
  }

  void readTick(Visit& visit, std::string_view message) {
    // Ticks that were withheld from a slow reader end in a snapshot, so a jump here means that they were quiet.
    const std::uint64_t tick = tickIn(message);
    if (const std::uint64_t last = std::exchange(tick_, tick); tick > last + 1 && outing_.tickRate) {
      visit.noteQuietTicks(static_cast<std::uint32_t>(std::min(tick - last - 1, mostQuietTicks)),
                           Clock::duration(std::chrono::seconds(1)) / std::lround(*outing_.tickRate));
    }
    visit.noteFrame(message.size(), !hasMoreParts(message));
    if (!plays()) return;
    const auto ack = ackIn(message);
    if (ack && *ack > acked_ && *ack <= seq_) {
      acked_ = *ack;
      // One that is older than the ring took at least as long as the oldest in it.
      visit.noteAck(sentAt_[(seq_ - acked_ < sentAt_.size() ? acked_ : seq_ + 1) % sentAt_.size()]);
    }
    if (glance_.read(message)) visit.noteMoved();
  }

  void readReply(Visit& visit, const nlohmann::json& reply) {
    const std::string type = reply.at("type");
    const nlohmann::json id = reply.value("id", nlohmann::json());
    if (visit.leaving()) {
      if (id == "leave" || type == "redirect") visit.hangUp();
    } else if (type == "welcome") {
      seatToken_ = reply.at("token");
      outing_.tickRate = std::clamp(reply.at("tickRate").get<double>(), 1.0, 1e6);
      redirects_ = 0;
    } else if (type == "world") {
      readWorld(reply);
    } else if (type == "redirect") {
      follow(visit, reply.at("url"));
    } else if (type == "pong") {
      if (std::popcount(maybeControls_) == 1)
        outing_.controls = everyControls.at(static_cast<std::size_t>(std::countr_zero(maybeControls_)));
    } else if (type == "error" && id.is_number_unsigned()) {
      if (reply.at("code") == "bad_input") maybeControls_ &= ~(1U << id.get<std::size_t>() % everyControls.size());
    } else if (type == "error") {
      noteRefusal(visit, {reply.at("code"), reply.at("message")});
    }
  }

  void noteRefusal(Visit& visit, const Mishap& refusal) {
    if (refusal.code == "bad_token") seatToken_.clear();
    if (!visit.seated()) throw Mishap(refusal);
    visit.noteError(refusal.code, refusal.message);
  }

  void follow(Visit& visit, const std::string& url) {
    if (++redirects_ > mostRedirects)
      throw Mishap{"too_many_redirects", "the nodes keep redirecting; check their --public-url"};
    auto endpoint = findEndpoint(url);
    if (!endpoint) throw Mishap{"bad_redirect", endpoint.error().message};
    visit.dial(std::move(*endpoint));
  }

  void readWorld(nlohmann::json part) {
    const auto points = nlohmann::json::json_pointer("/road/points");
    if (world_.contains(points) && part.contains(points)) {
      nlohmann::json& all = world_[points];
      all.insert(all.end(), part[points].begin(), part[points].end());
      if (all.size() > mostRoadPoints) throw std::length_error("the road is too long");
      part["road"].erase("points");
    }
    for (const char* member : {"road", "car"}) {
      if (part.contains(member)) world_[member].update(part[member]);
    }
    if (part.contains("more")) return;
    if (world_.contains("road") && world_.contains("car")) outing_.pilot.emplace(world_);
    outing_.knowsWorld = true;
    world_ = nullptr;
  }

  /// The server refuses the controls of other games, and has done so by the time of the pong.
  void probe(Visit& visit) {
    outing_.nextProbe = visit.now() + std::chrono::seconds(1);
    maybeControls_ = (1U << everyControls.size()) - 1;
    for (std::size_t kind = 0; kind < everyControls.size(); ++kind)
      visit.send(fmt::format(R"({{"type":"input","id":{},{}}})", kind, idleInput(everyControls[kind])));
    visit.send(R"({"type":"ping"})");
  }

  void steer(Visit& visit, Controls controls) {
    thread_local std::string message;
    sentAt_[++seq_ % sentAt_.size()] = visit.now();
    message = R"({"type":"input","seq":)";
    appendInteger(message, static_cast<std::int64_t>(seq_));
    message.append(",").append(hands_.next(controls, outing_.pilot ? &*outing_.pilot : nullptr, glance_.view()));
    visit.send(message += '}');
  }

  Outing& outing_;
  std::size_t number_;
  Glance glance_;
  Hands hands_;
  std::uint64_t tick_ = 0;
  std::uint64_t seq_ = 0;
  std::uint64_t acked_ = 0;
  std::array<Time, 64> sentAt_{};
  std::string seatToken_;
  int redirects_ = 0;
  /// A bit for each kind that has not been refused.
  unsigned maybeControls_ = 0;
  nlohmann::json world_;
};

}  // namespace

std::unique_ptr<Visitor> makeGuest(Outing& outing, std::size_t number) {
  return std::make_unique<Guest>(outing, number);
}

}  // namespace gamekeeper
