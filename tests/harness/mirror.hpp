// A client's picture of its room, written from the protocol's description and sharing no code with the encoder.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamekeeper::testing {

using Json = nlohmann::json;

/// Throws for a message that breaks one of the protocol's promises.
struct Mirror {
  Json welcome;
  Json world;
  Json state;
  std::int64_t tick = -1;
  std::int64_t ack = -1;
  std::vector<Json> events;
  int snapshots = 0;
  int splitMessages = 0;

  /// Gives the whole message, unless this is a part with more to come.
  std::optional<Json> take(std::string_view text);
  /// The events' topics, in order.
  std::vector<std::string> topics() const;
  /// This client's own entity.
  const Json& me() const { return state.at("entities").at(state.at("you").at("entity").get<std::string>()); }

 private:
  void apply(const Json& message);

  Json gathered_;
};

/// Merges objects, and joins the lists that may come in parts.
void joinPart(Json& whole, const Json& part);

}  // namespace gamekeeper::testing
