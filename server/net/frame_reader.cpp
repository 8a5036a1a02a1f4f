#include "server/net/frame_reader.hpp"

#include <cstring>
#include <span>

#include "server/net/socket.hpp"
#include "sim/script/utf8.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t maskBytes = 4;
constexpr std::size_t longestShortPayload = 125;

std::uint64_t fromBigEndian(std::span<const char> bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

/// `masked` is the mask and then the payload, which is returned.
std::string_view unmask(std::span<char> masked) {
  const std::span<char> payload = masked.subspan(maskBytes);
  std::uint32_t mask = 0;
  std::memcpy(&mask, masked.data(), maskBytes);
  std::size_t index = 0;
  for (std::uint32_t word = 0; index + maskBytes <= payload.size(); index += maskBytes) {
    std::memcpy(&word, &payload[index], maskBytes);
    word ^= mask;
    std::memcpy(&payload[index], &word, maskBytes);
  }
  for (; index < payload.size(); ++index)
    payload[index] = static_cast<char>(payload[index] ^ masked[index % maskBytes]);
  return {payload.data(), payload.size()};
}

/// Those that the registry of close codes lets a peer send.
bool isSendableCloseCode(std::uint64_t code) {
  return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
}

FrameReader::Reading readClose(std::string_view payload) {
  const std::string_view code = payload.substr(0, 2);
  if (!payload.empty() && !isSendableCloseCode(fromBigEndian(code))) return {FrameReader::Status::broken};
  if (!scripting::isUtf8(payload.substr(code.size()))) return {FrameReader::Status::notUtf8};
  return {FrameReader::Status::closed, code};
}

}  // namespace

/// Up to the mask.
struct FrameReader::Header {
  FrameKind kind{};
  bool isFinal = false;
  /// Masked, with no reserved bit, and with its length in as few bytes as it can be.
  bool isWellFormed = false;
  std::size_t bytes = 0;
  std::uint64_t payloadBytes = 0;

  /// None until enough has come.
  static std::optional<Header> at(std::span<const char> input) {
    if (input.size() < 2) return std::nullopt;
    const auto first = static_cast<unsigned char>(input[0]);
    const auto second = static_cast<unsigned char>(input[1]);
    Header header{static_cast<FrameKind>(first & 0x0f), (first & 0x80) != 0,
                  (first & 0x70) == 0 && (second & 0x80) != 0, 2, second & 0x7fU};
    if (header.payloadBytes <= longestShortPayload) return header;
    const bool inTwoBytes = header.payloadBytes == longestShortPayload + 1;
    header.bytes += inTwoBytes ? 2 : 8;
    if (input.size() < header.bytes) return std::nullopt;
    header.payloadBytes = fromBigEndian(input.subspan(2, header.bytes - 2));
    header.isWellFormed &= header.payloadBytes > (inTwoBytes ? longestShortPayload : UINT16_MAX);
    return header;
  }
};

FrameReader::Reading FrameReader::read(Socket& socket) {
  while (true) {
    const std::span<char> input = socket.unread();
    const auto header = Header::at(input);
    if (const auto fault = header ? faultOf(*header) : std::nullopt) return {*fault};
    if (header && input.size() >= header->bytes + maskBytes + header->payloadBytes) {
      const std::span<char> masked = input.subspan(header->bytes, maskBytes + header->payloadBytes);
      socket.take(header->bytes + masked.size());
      if (const auto reading = take(*header, unmask(masked))) return *reading;
      continue;
    }
    if (socket.read() == 0) return {Status::waiting};
  }
}

std::optional<FrameReader::Status> FrameReader::faultOf(const Header& header) const {
  if (!header.isWellFormed) return Status::broken;
  switch (header.kind) {
    case FrameKind::continuation:
    case FrameKind::text:
    case FrameKind::binary:
      if (begun_.has_value() != (header.kind == FrameKind::continuation)) return Status::broken;
      if (header.payloadBytes > largestMessage_ - (begun_ ? fragments_.size() : 0)) return Status::tooLarge;
      return std::nullopt;
    case FrameKind::close:
    case FrameKind::ping:
    case FrameKind::pong:
      if (header.isFinal && header.payloadBytes <= longestShortPayload) return std::nullopt;
  }
  return Status::broken;
}

/// None for a pong, or for a fragment with more to come.
std::optional<FrameReader::Reading> FrameReader::take(const Header& header, std::string_view payload) {
  if (header.kind == FrameKind::pong) return std::nullopt;
  if (header.kind == FrameKind::ping) return Reading{Status::ping, payload};
  if (header.kind == FrameKind::close) return readClose(payload);

  const FrameKind kind = begun_.value_or(header.kind);
  if (begun_ || !header.isFinal) {
    if (!begun_) fragments_.clear();
    payload = fragments_.append(payload);
    begun_ = header.isFinal ? std::nullopt : std::optional(kind);
    if (begun_) return std::nullopt;
  }
  if (kind == FrameKind::text && !scripting::isUtf8(payload)) return Reading{Status::notUtf8};
  return Reading{Status::message, payload};
}

}  // namespace gamekeeper
