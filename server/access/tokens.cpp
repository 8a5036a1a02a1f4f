#include "server/access/tokens.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "server/net/descriptor.hpp"
#include "server/secrets.hpp"
#include "sim/content/files.hpp"

namespace gamekeeper {
namespace {

/// No reader ever finds it half written, or open to others.
Result<> writePrivately(const std::filesystem::path& file, const std::string& text) {
  std::string draft = file.string() + ".XXXXXX";
  const Descriptor opened(mkostemp(draft.data(), O_CLOEXEC));
  if (opened.get() >= 0 && write(opened.get(), text.data(), text.size()) == std::ssize(text) &&
      fsync(opened.get()) == 0 && rename(draft.c_str(), file.c_str()) == 0) {
    return {};
  }
  const std::string cause = std::generic_category().message(errno);
  if (opened.get() >= 0) unlink(draft.c_str());
  return failure("bad_file", "{}: cannot be written: {}; choose a writable folder with --data", file.string(), cause);
}

}  // namespace

Clearance Tokens::clearanceOf(std::string_view bearer) const {
  const std::string given = digestOf(bearer);
  const bool isAdmin = sameSecret(given, digestOf(admin));
  const bool isRead = sameSecret(given, digestOf(read));
  if (bearer.empty()) return Clearance::none;
  if (isAdmin) return Clearance::admin;
  return isRead ? Clearance::read : Clearance::none;
}

bool fitsHeader(std::string_view token) {
  return std::ranges::all_of(token, [](char letter) { return letter > ' ' && letter <= '~'; });
}

Result<std::string> readSecret(const std::filesystem::path& file) {
  auto text = readText(readFromDisk, file);
  if (!text) return text;
  text->erase(text->find_last_not_of("\r\n") + 1);
  if (text->empty()) return failure("bad_file", "{}: is empty; put the secret in it", file.string());
  return text;
}

Result<std::string> keptToken(const std::filesystem::path& file, const std::string& wanted) {
  std::error_code missing;
  const bool hasText = std::filesystem::file_size(file, missing) > 0 && !missing;
  auto kept = readSecret(file);
  if (hasText && (wanted.empty() || kept == wanted)) {
    if (kept && !fitsHeader(*kept)) {
      return failure("bad_file", "{}: a token is one word of visible ASCII; delete the file to get a new one",
                     file.string());
    }
    // A restored backup may have lost its mode. On a read-only disk this fails, and the token still serves.
    chmod(file.c_str(), S_IRUSR | S_IWUSR);
    return kept;
  }
  std::string token = wanted.empty() ? randomLetters(32) : wanted;
  std::filesystem::create_directories(file.parent_path(), missing);
  if (auto written = writePrivately(file, token + '\n'); !written) return std::unexpected(std::move(written.error()));
  return token;
}

}  // namespace gamekeeper
