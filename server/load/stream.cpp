#include "server/load/stream.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <cerrno>
#include <system_error>

namespace gamekeeper {
namespace {

SSL_CTX* clientTlsContext() {
  static const auto context = [] {
    std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> made(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    if (!made) throw Mishap{"tls_failed", "OpenSSL cannot start"};
    SSL_CTX_set_default_verify_paths(made.get());
    SSL_CTX_set_verify(made.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_mode(made.get(), SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_options(made.get(), SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_read_ahead(made.get(), 1);
    return made;
  }();
  return context.get();
}

}  // namespace

void Stream::FreeTls::operator()(ssl_st* tls) const { SSL_free(tls); }

Stream::Stream(const Endpoint& endpoint)
    : socket_(socket(endpoint.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  if (descriptor() < 0) lose(errno);
  const int on = 1;
  setsockopt(descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const auto* address = reinterpret_cast<const sockaddr*>(&endpoint.address);
  if (connect(descriptor(), address, endpoint.addressBytes) != 0 && errno != EINPROGRESS) lose(errno);
  if (!endpoint.secure) return;

  tls_.reset(SSL_new(clientTlsContext()));
  if (!tls_ || SSL_set_fd(tls_.get(), descriptor()) != 1 || SSL_set1_host(tls_.get(), endpoint.host.c_str()) != 1)
    throw Mishap{"tls_failed", "OpenSSL cannot start a connection"};
  SSL_set_tlsext_host_name(tls_.get(), endpoint.host.c_str());
  SSL_set_connect_state(tls_.get());
}

std::string_view Stream::read(std::span<char> buffer) {
  return {buffer.data(), tls_ ? tlsOutcome(SSL_read(tls_.get(), buffer.data(), static_cast<int>(buffer.size())))
                              : socketOutcome(recv(descriptor(), buffer.data(), buffer.size(), 0))};
}

void Stream::write(std::string_view bytes) {
  if (unsent_.empty()) bytes.remove_prefix(writeSome(bytes));
  unsent_ += bytes;
  if (unsent_.size() > mostUnsentBytes) throw Mishap{"not_reading", "the server has stopped reading"};
}

void Stream::flush() {
  for (std::size_t sent = 1; sent > 0 && !unsent_.empty(); unsent_.erase(0, sent)) sent = writeSome(unsent_);
}

std::size_t Stream::writeSome(std::string_view bytes) {
  return tls_ ? tlsOutcome(SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size())))
              : socketOutcome(send(descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

std::size_t Stream::socketOutcome(ssize_t result) {
  if (result < 0 && errno == EAGAIN) return 0;
  if (result <= 0) lose(result == 0 ? ECONNRESET : errno);
  connected_ = true;
  return static_cast<std::size_t>(result);
}

std::size_t Stream::tlsOutcome(int result) {
  if (result > 0) return socketOutcome(result);
  const int systemError = errno;
  const int error = SSL_get_error(tls_.get(), result);
  if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE) return 0;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  ERR_clear_error();
  if (error != SSL_ERROR_SSL) lose(error == SSL_ERROR_SYSCALL ? systemError : ECONNRESET);
  if (const long verdict = SSL_get_verify_result(tls_.get()); verdict != X509_V_OK)
    throw Mishap{"bad_certificate", X509_verify_cert_error_string(verdict)};
  throw Mishap{"tls_failed", reason != nullptr ? reason : "no reason given"};
}

void Stream::lose(int error) const {
  const std::string cause = std::generic_category().message(error);
  if (error == EMFILE || error == ENFILE || error == EADDRNOTAVAIL) throw Mishap{"out_of_sockets", cause};
  throw Mishap{connected_ ? "connection_lost" : "cannot_connect", cause};
}

}  // namespace gamekeeper
