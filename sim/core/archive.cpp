#include "sim/core/archive.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gamekeeper {
namespace {

/// In bytes.
constexpr std::size_t longestNumber = 10;

/// The lowest 56 bits, seven to each byte.
std::uint64_t spreadOverBytes(std::uint64_t bits) {
  bits = (bits & 0x000000000fffffff) | (bits & 0x00fffffff0000000) << 4;
  bits = (bits & 0x00003fff00003fff) | (bits & 0x0fffc0000fffc000) << 2;
  return (bits & 0x007f007f007f007f) | (bits & 0x3f803f803f803f80) << 1;
}

}  // namespace

void Archive::damage() {
  if (!restoring()) return;
  damaged_ = true;
  unread_ = {};
}

Result<> Archive::finish() const {
  if (damaged_ || !unread_.empty()) return failure("damaged", "the saved state is damaged, or is of another game");
  return {};
}

void Archive::flush() {
  if (gathered_ > 0) saved_->append(batch_.data(), std::exchange(gathered_, 0));
}

/// Seven bits to a byte, lowest first; the top bit says that more follow. It leaves room for the next number.
void Archive::put(std::uint64_t number) {
  if (number < 0x80) {
    batch_[gathered_++] = static_cast<char>(number);
  } else {
    putLong(number);
  }
  if (gathered_ > batch_.size() - longestNumber) flush();
}

/// Writes all ten bytes and keeps those that count, because a loop's end would be mispredicted.
inline void Archive::putLong(std::uint64_t number) {
  char* bytes = &batch_[gathered_];
  const std::size_t size = (static_cast<unsigned>(std::bit_width(number)) + 6) / 7;
  gathered_ += size;
  std::uint64_t first = spreadOverBytes(number) | 0x8080808080808080;
  if constexpr (std::endian::native == std::endian::big) first = std::byteswap(first);
  std::memcpy(bytes, &first, sizeof first);
  bytes[8] = static_cast<char>(number >> 56 | 0x80);
  bytes[9] = 1;
  bytes[size - 1] = static_cast<char>(number >> (7 * size - 7));
}

std::uint64_t Archive::take() {
  std::uint64_t number = 0;
  const std::size_t most = std::min(unread_.size(), longestNumber);
  for (std::size_t index = 0; index < most; ++index) {
    const auto byte = static_cast<std::uint8_t>(unread_[index]);
    number |= std::uint64_t{byte & 0x7fU} << (7 * index);
    if (byte >= 0x80) continue;
    unread_.remove_prefix(index + 1);
    return number;
  }
  damage();
  return 0;
}

/// Reversed, the sign and exponent come first, and a round number's trailing zeros cost nothing.
void Archive::field(double& value) {
  if (!restoring()) {
    put(std::byteswap(std::bit_cast<std::uint64_t>(value)));
    return;
  }
  value = std::bit_cast<double>(std::byteswap(take()));
  require(!modest_ || std::abs(value) <= largestModest);
  if (damaged_) value = 0;
}

void Archive::field(std::string& text) {
  const std::size_t size = count(text.size());
  if (restoring()) {
    text = unread_.substr(0, size);
    unread_.remove_prefix(size);
  } else if (size <= batch_.size() - longestNumber - gathered_) {
    gathered_ += text.copy(&batch_[gathered_], size);
  } else {
    flush();
    saved_->append(text);
  }
}

std::size_t Archive::count(std::size_t size) {
  if (!restoring()) {
    put(size);
    return size;
  }
  const std::uint64_t number = take();
  require(number <= unread_.size());
  return damaged_ ? 0 : static_cast<std::size_t>(number);
}

std::uint64_t hashBytes(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace gamekeeper
