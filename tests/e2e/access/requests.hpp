// HTTP requests with headers, and waiting for a limit to let go.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <thread>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {

/// `line` is a method and a path. Each line of `headers` ends in CRLF.
inline HttpReply ask(const Server& server, const std::string& line, const std::string& headers = {},
                     const std::string& body = {}) {
  return httpExchange(server.port(), line + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers +
                                         "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
}

inline std::string bearing(const std::string& token) { return "Authorization: Bearer " + token + "\r\n"; }
inline std::string forwarding(const std::string& hops) { return "X-Forwarded-For: " + hops + "\r\n"; }

/// "pong" if it is let in, and otherwise the close's code and reason.
inline std::string greetingFor(const Server& server, const std::string& headers = {}) {
  Client client(server, 0, headers);
  client.send(typed("ping"));
  return client.next() ? "pong" : client.closing();
}

/// How many tries it takes to be stopped, up to a thousand.
inline int triesUntilStopped(const std::function<std::string()>& guess) {
  int tries = 0;
  while (tries < 1000 && guess() != "too_many_guesses") ++tries;
  return tries;
}

/// Whether it comes true within a minute.
inline bool eventually(const std::function<bool()>& test) {
  for (const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1); !test();) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace gamekeeper::testing
