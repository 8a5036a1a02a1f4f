#include "server/net/origins.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/url/parse.hpp>
#include <fnmatch.h>

#include <algorithm>

#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

/// As a browser would send it.
std::string usualFormOf(const std::string& origin) {
  std::string text = boost::algorithm::to_lower_copy(origin);
  if (text.ends_with('/')) text.pop_back();
  if ((text.starts_with("https:") && text.ends_with(":443")) || (text.starts_with("http:") && text.ends_with(":80")))
    text.erase(text.rfind(':'));
  return text;
}

bool isOriginPattern(std::string pattern) {
  if (pattern.ends_with(":*")) pattern.back() = '1';
  if (const std::size_t at = pattern.find("://*."); at != std::string::npos) pattern[at + 3] = 'a';
  const auto url = boost::urls::parse_uri(pattern);
  return url && !pattern.contains('*') && !url->encoded_host().empty() && !url->has_userinfo() &&
         url->encoded_origin().size() == pattern.size();
}

}  // namespace

Result<Origins> Origins::make(const std::vector<std::string>& allowed) {
  Origins origins;
  for (const std::string& given : allowed) {
    std::string pattern = usualFormOf(given);
    if (pattern != "*" && pattern != "null" && !isOriginPattern(pattern)) {
      return failure("bad_flag",
                     "--allow-origin is {}; use a scheme and a host with no path, such as https://example.com, "
                     "https://*.example.com or http://localhost:*",
                     quote(given));
    }
    // The bracket of an IPv6 address is no wildcard.
    if (const std::size_t at = pattern.find('['); at != std::string::npos) pattern.insert(at, 1, '\\');
    origins.patterns_.push_back(std::move(pattern));
  }
  return origins;
}

bool Origins::allows(std::string_view origin, std::string_view host) const {
  if (allowsAll() || origin.empty()) return true;
  const std::string given(origin);
  if (given == usualFormOf("http://" + std::string(host)) || given == usualFormOf("https://" + std::string(host)))
    return true;
  return std::ranges::any_of(
      patterns_, [&](const std::string& pattern) { return fnmatch(pattern.c_str(), given.c_str(), 0) == 0; });
}

}  // namespace gamekeeper
