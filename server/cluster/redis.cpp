#include "server/cluster/redis.hpp"

#include <boost/url/parse.hpp>
#include <hiredis/hiredis.h>

#include <algorithm>
#include <span>
#include <utility>

#include "server/embedded.hpp"
#include "server/store/store.hpp"

namespace gamekeeper {
namespace {

constexpr std::chrono::milliseconds reconnectEvery{200};

const std::string& redisScript() {
  static const std::string script = [] {
    const auto files = embeddedFiles();
    return files.at("cluster/scripts/keys.lua") + files.at("cluster/scripts/nodes.lua") +
           files.at("cluster/scripts/directory.lua") + files.at("cluster/scripts/store.lua") +
           "return calls[called]()\n";
  }();
  return script;
}

RedisReply copyOf(const redisReply& reply) {
  RedisReply copy;
  if (reply.type == REDIS_REPLY_INTEGER) copy.text = std::to_string(reply.integer);
  if (reply.str != nullptr) copy.text.assign(reply.str, reply.len);
  for (const redisReply* item : std::span(reply.element, reply.elements)) copy.items.push_back(copyOf(*item));
  return copy;
}

}  // namespace

Result<RedisAddress> RedisAddress::from(std::string_view url) {
  const auto parsed = boost::urls::parse_uri(url);
  if (parsed && parsed->scheme() == "rediss")
    return failure("bad_redis", "--redis cannot speak TLS; use redis:// on a private network, or through a TLS tunnel");
  const std::string path = parsed ? parsed->path() : "";
  const std::string database = path.empty() ? "" : path.substr(1);
  // Boost wraps a port that is too large around. A ? or a # is the rest of a password, whose start would pass for a
  // host.
  const bool sound = parsed && (parsed->scheme() == "redis" || parsed->scheme() == "valkey") &&
                     !parsed->host().empty() &&
                     (!parsed->has_port() || parsed->port() == std::to_string(parsed->port_number())) &&
                     !parsed->has_query() && !parsed->has_fragment();
  if (!sound || database.find_first_not_of("0123456789") != std::string::npos) {
    return failure("bad_redis",
                   "--redis is not of the form redis://user:password@host:port/database, in which all but the "
                   "host may be left out; percent-encode any @, /, # or ? in the password");
  }
  RedisAddress address;
  address.host = parsed->host_address();
  if (parsed->has_port()) address.port = parsed->port_number();
  // As for redis-cli, a lone word before the @ is the password.
  if (parsed->has_password()) address.user = parsed->user();
  address.password = parsed->has_password() ? parsed->password() : parsed->user();
  address.database = database;
  return address;
}

std::vector<std::string> RedisReply::texts() && {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (RedisReply& item : items) texts.push_back(std::move(item.text));
  return texts;
}

void Redis::Disconnect::operator()(redisContext* context) const { redisFree(context); }

Redis::Redis(RedisAddress address, std::string node) : address_(std::move(address)), node_(std::move(node)) {}

std::string Redis::explain(std::string_view cause) const {
  return fmt::format("Redis at {}:{}: {}", address_.host, address_.port, cause);
}

RedisReply Redis::send(const std::vector<std::string_view>& words) {
  std::vector<const char*> starts(words.size());
  std::vector<std::size_t> sizes(words.size());
  std::ranges::transform(words, starts.begin(), &std::string_view::data);
  std::ranges::transform(words, sizes.begin(), &std::string_view::size);
  const std::unique_ptr<redisReply, void (*)(void*)> reply(
      static_cast<redisReply*>(
          redisCommandArgv(context_.get(), static_cast<int>(words.size()), starts.data(), sizes.data())),
      freeReplyObject);
  if (!reply) throw StoreFailure(explain(errno == EAGAIN ? "it did not answer in time" : context_->errstr));
  if (reply->type != REDIS_REPLY_ERROR) return copyOf(*reply);
  // A server that has no AUTH command would quote its arguments.
  if (words.front() == "AUTH") throw StoreFailure(explain("it refused the user or the password in --redis"));
  const std::string_view error(reply->str, reply->len);
  const bool wantsPassword = error.starts_with("NOAUTH") || error.contains("unauthenticated");
  throw StoreFailure(explain(wantsPassword ? "it needs a password; use --redis redis://user:password@host" : error));
}

void Redis::connect() {
  const timeval timeout{.tv_sec = redisTimeout.count()};
  context_.reset(redisConnectWithTimeout(address_.host.c_str(), address_.port, timeout));
  if (!context_ || context_->err != 0) throw StoreFailure(explain(context_ ? context_->errstr : "out of memory"));
  redisSetTimeout(context_.get(), timeout);
  if (!address_.user.empty()) {
    send({"AUTH", address_.user, address_.password});
  } else if (!address_.password.empty()) {
    send({"AUTH", address_.password});
  }
  send({"PING"});
  if (!address_.database.empty()) send({"SELECT", address_.database});
  scriptHash_ = send({"SCRIPT", "LOAD", redisScript()}).text;
  if (const std::string format = evaluate("format", {std::to_string(storeFormat)}).text;
      format != std::to_string(storeFormat)) {
    throw UnusableStore(
        explain(fmt::format("its data is from a newer Gamekeeper, with format {} where this version reads {}. "
                            "It was not changed; run the newer version",
                            format, storeFormat)));
  }
}

RedisReply Redis::evaluate(std::string_view function, const std::vector<std::string>& arguments) {
  std::vector<std::string_view> words{"EVALSHA", scriptHash_, "0", function, node_};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return send(words);
}

RedisReply Redis::call(std::string_view function, const std::vector<std::string>& arguments) {
  const Time began = Clock::now();
  if (began < retryAt_) throw StoreFailure(problem_);
  try {
    if (!context_) connect();
    return evaluate(function, arguments);
  } catch (const StoreFailure& failed) {
    // A new connection also loads the script again, and finds the primary after a failover.
    context_.reset();
    problem_ = failed.what();
    if (const Time now = Clock::now(); now - began > reconnectEvery) retryAt_ = now + reconnectEvery;
    throw;
  }
}

}  // namespace gamekeeper
