#include "server/net/http.hpp"

#include "server/metrics/metrics.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {

HttpResponse httpRefusal(unsigned status, std::string_view code, std::string_view message) {
  countRefusal(code);
  Facts facts;
  facts.text("code", code);
  facts.text("message", message);
  return {status, toJson(facts) + '\n'};
}

}  // namespace gamekeeper
