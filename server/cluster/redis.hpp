// A connection to Redis or Valkey, over which the functions of our one script are called.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/clock.hpp"
#include "sim/core/result.hpp"

struct redisContext;  // NOLINT(readability-identifier-naming): hiredis's name

namespace gamekeeper {

struct RedisAddress {
  std::string host;
  std::uint16_t port = 6379;
  std::string user;
  std::string password;
  std::string database;

  /// Reads `redis://user:password@host:port/database`. Its errors never repeat the URL.
  static Result<RedisAddress> from(std::string_view url);
};

/// A text or a number as text, or a list. Nil is an empty text.
struct RedisReply {
  std::string text;
  std::vector<RedisReply> items;

  const std::string& operator[](std::size_t index) const { return items.at(index).text; }
  std::vector<std::string> texts() &&;
};

inline constexpr std::chrono::seconds redisTimeout{1};

/// It connects when it must. Its calls block, and throw StoreFailure. One thread at a time uses it.
class Redis {
 public:
  Redis(RedisAddress address, std::string node);

  /// Just after a slow failure it fails at once, so that a queue of calls does not wait out the timeout each.
  RedisReply call(std::string_view function, const std::vector<std::string>& arguments = {});

 private:
  struct Disconnect {
    void operator()(redisContext* context) const;
  };

  void connect();
  RedisReply evaluate(std::string_view function, const std::vector<std::string>& arguments);
  RedisReply send(const std::vector<std::string_view>& words);
  std::string explain(std::string_view cause) const;

  RedisAddress address_;
  std::string node_;
  std::unique_ptr<redisContext, Disconnect> context_;
  std::string scriptHash_;
  std::string problem_;
  Time retryAt_;
};

}  // namespace gamekeeper
