#include "server/recording/format.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <utility>

#include "protocol/limits.hpp"
#include "protocol/patch.hpp"

namespace gamekeeper {
namespace {

/// 1 MiB in base64.
constexpr std::size_t pieceBytes = std::size_t{768} << 10;

/// Lines that each start with `members`, and whose `data` together hold the bytes.
void appendPieces(std::string& out, std::string_view members, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size(); done += pieceBytes) {
    const std::string_view piece = bytes.substr(done, pieceBytes);
    std::string text((piece.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(piece.data()),
                    static_cast<int>(piece.size()));
    out += fmt::format(R"({{{},"data":"{}")", members, text);
    closeLine(out);
  }
}

}  // namespace

std::string Opening::lines() const {
  Facts header;
  header.text("type", "recording");
  header.integer("format", recordingFormat);
  header.integer("protocol", protocolVersion);
  header.text("server", GAMEKEEPER_VERSION);
  header.text("game", game->game->name);
  header.text("rules", game->game->rules);
  header.integer("tickRate", game->game->tickRate);
  header.integer("round", round);
  header.integer("part", part);
  header.integer("startedAt", startedAt);
  header.text("seed", std::to_string(seed));
  std::string out = toJson(header) + '\n';
  for (const std::string& message : game->world) out.append(message).push_back('\n');
  appendPieces(out, R"("type":"content")", save(*game->content));
  appendPieces(out, fmt::format(R"("type":"start","fresh":{})", fresh), state);
  return out;
}

std::optional<std::string> bytesOfPiece(std::string_view data) {
  std::string bytes(data.size() / 4 * 3, '\0');
  const std::size_t padding = data.size() - (data.find_last_not_of('=') + 1);
  if (data.size() % 4 != 0 || padding > 2) return std::nullopt;
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(data.data()), static_cast<int>(data.size()));
  if (std::cmp_not_equal(size, bytes.size())) return std::nullopt;
  bytes.resize(bytes.size() - padding);
  return bytes;
}

std::string recordedHash(std::string_view state) { return fmt::format("{:016x}", hashBytes(state)); }

void Narrator::open(std::string& out, std::string_view type) const {
  out.append(R"({"type":")").append(type).append(R"(","tick":)");
  appendInteger(out, match_.stage().tick);
  out += ',';
}

void Narrator::openSnapshot(std::string& out) {
  snapshotTick_ = match_.stage().tick;
  state_.update();
  open(out, "snapshot");
  out += R"("state":{)";
  state_.appendSnapshot(out, Outlook{});
  out += R"("you":{}},)";
}

void Narrator::openTick(std::string& out) {
  const Tick tick = match_.stage().tick;
  open(out, "tick");
  if (tick != snapshotTick_) {
    state_.update();
    appendUnlessEmpty(out, "patch", [&] { out += state_.changes(Outlook{}, MotionForm::patch).patch; });
  }
  if (match_.events().empty()) return;
  out += R"("events":[)";
  for (const Event& event : match_.events()) {
    backlog_.add(event, tick);
    out += backlog_.text(backlog_.newest());
  }
  closeJson(out, ']');
  out += ',';
  backlog_.forgetBefore(tick + 1);
}

}  // namespace gamekeeper
