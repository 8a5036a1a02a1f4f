#include "server/recording/order_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <iterator>

#include "protocol/limits.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

enum class Verb : std::uint8_t { input, join, leave, connect, action, start, mode, difficulty };
constexpr auto namesOf(Verb /*tag*/) {
  return words("input", "join", "leave", "connect", "action", "start", "mode", "difficulty");
}

/// Leaves out what is empty or 0.
struct OrderWriter {
  std::string& out;

  void text(Key key, std::string_view value) const {
    if (value.empty()) return;
    appendKey(out, key);
    appendString(out, value);
    out += ',';
  }
  void whole(Key key, std::int64_t value) const {
    appendKey(out, key);
    appendInteger(out, value);
    out += ',';
  }
  /// The shortest text that reads back the same. A reader would take a bare -0 for the integer, and lose its sign.
  void exact(Key key, double value) const {
    if (value == 0 && !std::signbit(value)) return;
    appendKey(out, key);
    if (value == 0) {
      out += "-0.0,";
    } else {
      fmt::format_to(std::back_inserter(out), "{},", value);
    }
  }
  void begin(Verb verb, PlayerId player = PlayerId::none) const {
    text("do", nameOf(verb));
    if (player != PlayerId::none) whole("player", std::to_underlying(player));
  }

  void operator()(const orders::Steer& order) const {
    const Input& input = order.input;
    begin(Verb::input, order.player);
    if (input.move) text("move", nameOf(*input.move));
    exact("x", input.course.x);
    exact("y", input.course.y);
    exact("throttle", input.throttle);
    exact("brake", input.brake);
    exact("steer", input.steer);
    if (input.turn) text("turn", nameOf(*input.turn));
  }
  void operator()(const orders::Join& order) const {
    const Applicant& applicant = order.applicant;
    begin(Verb::join);
    text("name", applicant.name);
    if (applicant.team) whole("team", *applicant.team);
    text("data", applicant.data);
    text("userId", applicant.userId);
    text("claims", applicant.claims);
  }
  void operator()(const orders::Leave& order) const { begin(Verb::leave, order.player); }
  void operator()(const orders::SetConnected& order) const {
    begin(Verb::connect, order.player);
    out += order.connected ? R"("connected":true,)" : R"("connected":false,)";
  }
  void operator()(const orders::Act& order) const {
    begin(Verb::action, order.player);
    text("name", order.name);
    text("data", order.data);
  }
  void operator()(const orders::Start& /*order*/) const { begin(Verb::start); }
  void operator()(const orders::CommandMode& order) const {
    begin(Verb::mode);
    text("action", nameOf(order.action));
    text("mode", order.mode);
    text("by", nameOf(order.commander));
  }
  void operator()(const orders::SetDifficulty& order) const {
    begin(Verb::difficulty);
    text("difficulty", nameOf(order.difficulty));
    if (order.team) whole("team", *order.team);
  }
};

template <class Enum>
std::optional<Enum> choiceIfAny(const Field& field) {
  return field ? std::optional(field.choice<Enum>()) : std::nullopt;
}

std::optional<Team> teamIfAny(const Field& field) {
  return field ? std::optional(static_cast<Team>(field.count(0, UINT8_MAX))) : std::nullopt;
}

std::string requestText(const Field& field) { return field.text(4 * largestRequestBytes, ""); }

/// Text that the match will take for sound JSON.
std::string jsonText(const Field& field) {
  std::string text = requestText(field);
  const bool sound = text.empty() || (nlohmann::json::accept(text) &&
                                      Document::parse(fmt::format(R"({{"data":{}}})", text), "", "bad_recording"));
  if (!sound) field.refuse("it should hold JSON");
  return text;
}

PlayerId seatedPlayer(const Field& field, const Match& match) {
  const auto player = static_cast<PlayerId>(field.integer({1, UINT32_MAX}));
  if (match.findPlayer(player) == nullptr) field.refuse("that player has no seat");
  return player;
}

Input recordedInput(const Field& order) {
  // Capping a course's length can leave a coordinate a rounding error above 1.
  constexpr Range coordinate{-1.000001, 1.000001};
  Input input;
  input.move = choiceIfAny<Direction>(order["move"]);
  input.course = {order["x"].number(coordinate, 0), order["y"].number(coordinate, 0)};
  input.throttle = order["throttle"].number({0, 1}, 0);
  input.brake = order["brake"].number({0, 1}, 0);
  input.steer = order["steer"].number({-1, 1}, 0);
  input.turn = choiceIfAny<Turn>(order["turn"]);
  return input;
}

Applicant recordedApplicant(const Field& order) {
  Applicant applicant;
  applicant.name = requestText(order["name"]);
  applicant.team = teamIfAny(order["team"]);
  applicant.data = jsonText(order["data"]);
  applicant.userId = requestText(order["userId"]);
  applicant.claims = jsonText(order["claims"]);
  return applicant;
}

}  // namespace

void appendOrder(std::string& out, const Order& order) {
  out += '{';
  std::visit(OrderWriter{out}, order);
  closeJson(out, '}');
  out += ',';
}

Order readOrder(const Field& field, const Match& match) {
  const auto player = [&] { return seatedPlayer(field["player"], match); };
  switch (field["do"].choice<Verb>()) {
    case Verb::input: return orders::Steer{player(), recordedInput(field)};
    case Verb::join: return orders::Join{recordedApplicant(field)};
    case Verb::leave: return orders::Leave{player()};
    case Verb::connect: return orders::SetConnected{player(), field["connected"].flag()};
    case Verb::action: {
      orders::Act act{player()};
      act.name = requestText(field["name"]);
      act.data = jsonText(field["data"]);
      return act;
    }
    case Verb::mode: {
      orders::CommandMode command{field["action"].choice<ModeAction>(), "", field["by"].choice<Commander>()};
      command.mode = requestText(field["mode"]);
      return command;
    }
    case Verb::difficulty:
      return orders::SetDifficulty{field["difficulty"].choice<Difficulty>(), teamIfAny(field["team"])};
    case Verb::start: break;
  }
  return orders::Start{};
}

}  // namespace gamekeeper
