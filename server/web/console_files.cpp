#include "server/web/console_files.hpp"

#include <filesystem>
#include <map>

#include "server/embedded.hpp"

namespace gamekeeper {
namespace {

/// Any WebSocket is allowed, because a room may be on another node.
constexpr std::string_view consolePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

HttpResponse consoleResponse(const std::filesystem::path& file, std::string bytes) {
  static const std::map<std::string, std::string_view> contentTypes = {{".css", "text/css; charset=utf-8"},
                                                                       {".html", "text/html; charset=utf-8"},
                                                                       {".js", "text/javascript; charset=utf-8"},
                                                                       {".svg", "image/svg+xml"}};
  const auto known = contentTypes.find(file.extension());
  HttpResponse response;
  response.body = std::move(bytes);
  response.contentType = known == contentTypes.end() ? "application/octet-stream" : known->second;
  response.headers.emplace_back("Content-Security-Policy", consolePolicy);
  response.headers.emplace_back("Referrer-Policy", "no-referrer");
  return response;
}

std::map<std::string, HttpResponse, std::less<>> consoleResponses() {
  std::map<std::string, HttpResponse, std::less<>> responses;
  for (auto& [path, bytes] : embeddedFiles()) {
    if (!path.starts_with("web/console/") && !path.starts_with("../protocol/clients/js/")) continue;
    const std::filesystem::path file = std::filesystem::path("/source/server/" + path).lexically_normal();
    responses[file.filename() == "index.html" ? "/" : file.string()] = consoleResponse(file, std::move(bytes));
  }
  return responses;
}

}  // namespace

std::optional<HttpResponse> consoleFile(std::string_view path) {
  static const auto responses = consoleResponses();
  const auto found = responses.find(path);
  if (found == responses.end()) return std::nullopt;
  return found->second;
}

}  // namespace gamekeeper
