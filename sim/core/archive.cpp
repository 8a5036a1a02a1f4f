#include "sim/core/archive.hpp"

#include <cmath>

namespace gamekeeper {

void Archive::require(bool sound) {
  if (sound || !restoring()) return;
  damaged_ = true;
  unread_ = {};
}

Result<> Archive::finish() const {
  if (damaged_ || !unread_.empty()) return failure("damaged", "the saved state is damaged, or is of another game");
  return {};
}

/// Seven bits to a byte, lowest first; the top bit says that more follow.
void Archive::whole(std::uint64_t& value) {
  if (!restoring()) {
    std::uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7) saved_->push_back(static_cast<char>(rest | 0x80));
    saved_->push_back(static_cast<char>(rest));
    return;
  }
  value = 0;
  for (int shift = 0; shift < 64 && !unread_.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(unread_.front());
    unread_.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return;
  }
  value = 0;
  require(false);
}

void Archive::field(double& value) {
  // Reversed, the sign and exponent come first, and a round number's trailing zeros cost nothing.
  std::uint64_t bits = std::byteswap(std::bit_cast<std::uint64_t>(value));
  whole(bits);
  if (!restoring()) return;
  value = std::bit_cast<double>(std::byteswap(bits));
  require(!modest_ || std::abs(value) <= largestModest);
  if (damaged_) value = 0;
}

void Archive::field(std::string& text) {
  const std::size_t size = count(text.size());
  if (restoring()) {
    text = unread_.substr(0, size);
    unread_.remove_prefix(size);
  } else {
    saved_->append(text);
  }
}

std::size_t Archive::count(std::size_t size) {
  std::uint64_t number = size;
  whole(number);
  require(number <= unread_.size());
  return damaged_ ? 0 : static_cast<std::size_t>(number);
}

std::uint64_t hashBytes(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace gamekeeper
