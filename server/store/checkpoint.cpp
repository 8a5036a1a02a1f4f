#include "server/store/checkpoint.hpp"

#include <zlib.h>

namespace gamekeeper {
namespace {

// The signature, the format's number in one byte, the fields, and a CRC-32 of all that.
constexpr std::string_view signature = "GKCP";
constexpr std::size_t checksumBytes = 4;

std::string checksumOf(std::string_view bytes) {
  const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return {static_cast<char>(sum), static_cast<char>(sum >> 8), static_cast<char>(sum >> 16),
          static_cast<char>(sum >> 24)};
}

void describeSealed(Archive& archive, Checkpoint& checkpoint, std::string& contentHash) {
  archive(checkpoint.room, checkpoint.fence, checkpoint.kind, checkpoint.isPublic, contentHash, checkpoint.state);
}

}  // namespace

std::string seal(const Checkpoint& checkpoint) {
  std::string bytes(signature);
  bytes.reserve(checkpoint.state.size() + 256);
  bytes += char{storeFormat};
  std::string contentHash = checkpoint.content->hash();
  Archive archive(bytes);
  describeSealed(archive, const_cast<Checkpoint&>(checkpoint), contentHash);
  bytes += checksumOf(bytes);
  return bytes;
}

Result<Checkpoint> unseal(std::string_view bytes, std::string_view contentHash) {
  if (bytes.size() <= signature.size() + checksumBytes || !bytes.starts_with(signature))
    return failure("damaged", "it is not a checkpoint");
  const std::string_view checked = bytes.substr(0, bytes.size() - checksumBytes);
  if (!bytes.ends_with(checksumOf(checked))) return failure("damaged", "its checksum is wrong");
  if (const int format = static_cast<unsigned char>(bytes[signature.size()]); format > storeFormat)
    return failure("newer_format", "it has format {}, and this version reads up to {}", format, storeFormat);

  Checkpoint checkpoint;
  std::string sealedHash;
  Archive archive(checked.substr(signature.size() + 1));
  describeSealed(archive, checkpoint, sealedHash);
  archive.require(!checkpoint.ends() && checkpoint.fence.takeovers >= 0 && sealedHash == contentHash);
  if (const auto read = archive.finish(); !read) return std::unexpected(read.error());
  return checkpoint;
}

}  // namespace gamekeeper
