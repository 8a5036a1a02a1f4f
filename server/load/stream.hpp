// An outgoing TCP connection that never blocks, with or without TLS.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "server/load/endpoint.hpp"
#include "server/net/descriptor.hpp"

struct ssl_st;

namespace gamekeeper {

/// What ends a connection. It is thrown.
struct Mishap {
  /// In snake case.
  std::string code;
  std::string message;
};

/// Every call may throw a Mishap. A certificate must be good for the host, by the system's authorities or those in
/// SSL_CERT_FILE. A program that uses TLS must ignore SIGPIPE.
class Stream {
 public:
  static constexpr std::size_t mostUnsentBytes = 65'536;

  explicit Stream(const Endpoint& endpoint);

  int descriptor() const { return socket_.get(); }
  /// Gives what has arrived, which may be nothing.
  std::string_view read(std::span<char> buffer);
  /// Whether bytes may wait even though a read did not fill its buffer.
  bool readsInPieces() const { return tls_ != nullptr; }
  /// What cannot go now waits for a `flush`.
  void write(std::string_view bytes);
  void flush();

 private:
  struct FreeTls {
    void operator()(ssl_st* tls) const;
  };

  std::size_t writeSome(std::string_view bytes);
  /// These turn a call's result into a count of bytes.
  std::size_t socketOutcome(ssize_t result);
  std::size_t tlsOutcome(int result);
  [[noreturn]] void lose(int error) const;

  Descriptor socket_;
  std::unique_ptr<ssl_st, FreeTls> tls_;
  std::string unsent_;
  bool connected_ = false;
};

}  // namespace gamekeeper
