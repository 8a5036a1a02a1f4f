#include "server/recording/playback.hpp"

#include <charconv>
#include <utility>

#include "server/recording/format.hpp"
#include "sim/content/document.hpp"

namespace gamekeeper {
namespace {

/// Refuses what is too deep to copy or compare safely. A request's deepest data sits further down in the state.
class ShallowBuilder : public nlohmann::detail::json_sax_dom_parser<nlohmann::json> {
 public:
  using json_sax_dom_parser::json_sax_dom_parser;

  bool start_object(std::size_t size) { return ++depth_ <= deepest && json_sax_dom_parser::start_object(size); }
  bool start_array(std::size_t size) { return ++depth_ <= deepest && json_sax_dom_parser::start_array(size); }
  bool end_object() { return depth_-- > 0 && json_sax_dom_parser::end_object(); }
  bool end_array() { return depth_-- > 0 && json_sax_dom_parser::end_array(); }

 private:
  static constexpr int deepest = 2 * deepestJson;
  int depth_ = 0;
};

RecordingHeader headerIn(const Field& line) {
  constexpr std::size_t longestNameBytes = 1024;
  RecordingHeader header;
  header.server = line["server"].name();
  header.game = line["game"].text(longestNameBytes);
  header.rules = line["rules"].name();
  header.tickRate = line["tickRate"].count(1, 1'000'000);
  header.round = line["round"].count(1, INT32_MAX);
  header.part = line["part"].count(1, INT32_MAX);
  header.startedAt = line["startedAt"].integer({0, 1e11});
  const std::string seed = line["seed"].name();
  const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), header.seed);
  if (error != std::errc{} || end != seed.data() + seed.size()) line["seed"].refuse("it should be a 64-bit number");
  return header;
}

}  // namespace

const nlohmann::json& memberOf(const nlohmann::json& object, std::string_view key) {
  static const nlohmann::json none;
  const auto found = object.find(key);
  return found != object.end() ? *found : none;
}

std::unexpected<Error> Playback::damaged(std::string_view problem) const {
  return failure("bad_recording", "line {}: {}", lineNumber_, problem);
}

Result<std::optional<std::string>> Playback::readLine() {
  Result<std::string_view> line;
  do {
    ++lineNumber_;
    line = lines_.next();
    if (!line) return damaged(line.error().message);
  } while (line->ends_with('\n') && firstLetterOf(*line) == '\0');

  message_ = nullptr;
  ShallowBuilder builder(message_, false);
  if (nlohmann::json::sax_parse(*line, &builder) && memberOf(message_, "type").is_string()) {
    return message_["type"].get<std::string>();
  }
  message_ = nullptr;
  if (!line->ends_with('\n') || lineNumber_ == 1) return std::nullopt;
  return damaged("it is not a JSON object with a type, or is nested too deeply");
}

Result<> Playback::readHeader() {
  const auto type = readLine();
  if (!type) return std::unexpected(type.error());
  if (*type != "recording" || !memberOf(message_, "format").is_number()) {
    return failure("bad_recording", "it does not start as a recording does; give a {} file that the server wrote",
                   recordingSuffix);
  }
  if (message_["format"] != recordingFormat) {
    return failure("bad_recording", "its format is {}, and this version reads {}; use a newer Gamekeeper",
                   message_["format"].dump(), recordingFormat);
  }
  auto document = Document::parse(message_.dump(), "", "bad_recording");
  auto header = document ? document->read(headerIn) : std::unexpected(document.error());
  if (!header) return damaged(header.error().message);
  header_ = std::move(*header);
  return {};
}

Result<> Playback::readPiece(std::string& bytes) {
  const auto* data = memberOf(message_, "data").get_ptr<const std::string*>();
  const auto piece = data ? bytesOfPiece(*data) : std::nullopt;
  if (!piece) return damaged("its data is not base64");
  bytes += *piece;
  return {};
}

std::optional<Tick> Playback::numbered() const {
  const nlohmann::json& tick = memberOf(message_, "tick");
  if (!tick.is_number_unsigned() || std::cmp_greater(tick.get<std::uint64_t>(), largestJsonInteger)) return {};
  return tick.get<Tick>();
}

Result<> Playback::open() {
  Result<> sound = readHeader();
  while (sound) {
    const auto type = readLine();
    if (!type) return std::unexpected(type.error());
    if (!*type) return failure("bad_recording", "it was cut short before its snapshot, so there is nothing to play");
    if (*type == "snapshot") break;
    if (*type == "tick") return damaged("a tick comes before the snapshot");
    if (*type == "content") sound = readPiece(content_);
    if (*type == "start") {
      fresh_ = memberOf(message_, "fresh") == true;
      sound = readPiece(start_);
    }
  }
  if (!sound) return sound;
  if (!numbered() || !memberOf(message_, "state").is_object()) return damaged("a snapshot needs a tick and a state");
  tick_ = *numbered();
  return {};
}

Result<bool> Playback::advance() {
  while (true) {
    const auto type = readLine();
    if (!type) return std::unexpected(type.error());
    if (!*type) return false;
    if (ended_) return damaged("it follows the end of the recording");
    if (*type == "snapshot") return damaged("a recording has only one snapshot");
    ended_ = *type == "end";
    if (ended_ && numbered() != tick_) return damaged(fmt::format("the end should name tick {}, the last", tick_));
    if (*type != "tick") continue;
    const bool repeats = std::exchange(justOpened_, false) && numbered() == tick_;
    if (!repeats && numbered() != ++tick_) return damaged(fmt::format("it should be tick {}", tick_));
    return true;
  }
}

}  // namespace gamekeeper
