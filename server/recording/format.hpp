// The lines of a recording, as docs/recordings.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/backlog.hpp"
#include "protocol/state_encoder.hpp"
#include "server/catalogue.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {

/// It changes only when a reader of the old format would be misled. New members and new kinds of line do not count.
inline constexpr int recordingFormat = 1;
inline constexpr std::string_view recordingSuffix = ".jsonl.gz";
inline constexpr std::size_t longestRecordedLineBytes = std::size_t{16} << 20;

/// What comes before a recording's snapshot.
struct Opening {
  HostedGamePtr game;
  std::uint64_t seed = 0;
  int round = 1;
  int part = 1;
  /// Unix seconds.
  std::int64_t startedAt = 0;
  /// What `save` made of the match.
  std::string state;
  /// Whether the match is just as its seed made it. It then has events in hand, which a save leaves out.
  bool fresh = false;

  std::string lines() const;
};

/// The bytes in one `content` or `start` line's `data`; none if that is not base64.
std::optional<std::string> bytesOfPiece(std::string_view data);
/// A tick's `hash`, from what `save` made of the match.
std::string recordedHash(std::string_view state);

/// Tells a match in the protocol's own messages, with everything in view. Each method leaves its object open.
class Narrator {
 public:
  explicit Narrator(const Match& match) : match_(match), state_(match) {}

  void openSnapshot(std::string& out);
  /// Call it after every step that follows the snapshot. Straight after the snapshot, it gives just the events.
  void openTick(std::string& out);

 private:
  void open(std::string& out, std::string_view type) const;

  const Match& match_;
  StateEncoder state_;
  Backlog backlog_;
  Tick snapshotTick_ = -1;
};

inline void closeLine(std::string& out) {
  closeJson(out, '}');
  out += '\n';
}

}  // namespace gamekeeper
