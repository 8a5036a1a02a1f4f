// Reads a recording: its opening, and then one tick after another.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/recording/line_reader.hpp"
#include "sim/core/ids.hpp"

namespace gamekeeper {

/// What a recording's first line says.
struct RecordingHeader {
  std::string server;
  std::string game;
  std::string rules;
  int tickRate = 1;
  int round = 1;
  int part = 1;
  std::int64_t startedAt = 0;
  std::uint64_t seed = 0;
};

/// Its errors name the line, but not the file.
class Playback {
 public:
  /// The file outlives it.
  explicit Playback(std::string_view file) : lines_(file) {}

  /// Reads as far as the snapshot. Call it first.
  Result<> open();
  /// Reads the next `tick` message, or gives false after the last. Only the first can repeat the snapshot's number.
  Result<bool> advance();

  const RecordingHeader& header() const { return header_; }
  /// What `save` made of the game's Content and of the Match, as an Opening has them.
  const std::string& content() const { return content_; }
  const std::string& start() const { return start_; }
  bool fresh() const { return fresh_; }

  /// The snapshot or the tick that was read last, and its number.
  const nlohmann::json& message() const { return message_; }
  Tick tick() const { return tick_; }
  /// After the last tick: whether no `end` line followed.
  bool cutShort() const { return !ended_; }

 private:
  /// Into `message_`, giving its type, or nothing after the last whole line.
  Result<std::optional<std::string>> readLine();
  Result<> readHeader();
  Result<> readPiece(std::string& bytes);
  /// The number in `message_`.
  std::optional<Tick> numbered() const;
  std::unexpected<Error> damaged(std::string_view problem) const;

  LineReader lines_;
  std::int64_t lineNumber_ = 0;
  RecordingHeader header_;
  std::string content_;
  std::string start_;
  bool fresh_ = false;
  nlohmann::json message_;
  Tick tick_ = 0;
  bool justOpened_ = true;
  bool ended_ = false;
};

/// A member of what may be an object. Null if there is none.
const nlohmann::json& memberOf(const nlohmann::json& object, std::string_view key);

}  // namespace gamekeeper
