#include "server/cli/token.hpp"

#include "server/access/tokens.hpp"

namespace gamekeeper {

Result<> printToken(const TokenOptions& options) {
  const std::string& given = options.read ? options.readToken : options.adminToken;
  const auto file = std::filesystem::path(options.data) / (options.read ? readTokenFile : adminTokenFile);
  const auto token = given.empty() ? readSecret(file) : given;
  if (!token) {
    return failure("no_token", "{}; the server writes it when it starts, so run this as its user, with its --data",
                   token.error().message);
  }
  fmt::print("{}\n", *token);
  return {};
}

}  // namespace gamekeeper
