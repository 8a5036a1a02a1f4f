#include "server/net/handshake.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/socket.hpp"
#include "server/net/upgrade.hpp"

namespace gamekeeper {
namespace handshake {

/// The stream under Beast's. The names are Asio's.
class Layer {
 public:
  using executor_type = boost::asio::io_context::executor_type;

  explicit Layer(Socket& socket) : socket_(socket) {}

  /// Beast wants a context for its timer, which is never started. This one is never run.
  static executor_type get_executor() {
    static boost::asio::io_context unused;
    return unused.get_executor();
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, boost::system::error_code& error) {
    error = {};
    return write_some(buffers);
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    for (const boost::asio::const_buffer buffer : boost::beast::buffers_range_ref(buffers)) {
      socket_.write({static_cast<const char*>(buffer.data()), buffer.size()});
    }
    return boost::beast::buffer_bytes(buffers);
  }

  // Beast requires these of its stream, but reads nothing, since it is given the request.
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, boost::system::error_code& error);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);

 private:
  Socket& socket_;
};

}  // namespace handshake

bool answerUpgrade(const Upgrade& upgrade, Socket& socket) {
  namespace websocket = boost::beast::websocket;
  websocket::stream<handshake::Layer, false> stream(socket);
  stream.set_option(websocket::stream_base::decorator(
      [](websocket::response_type& response) { response.set(boost::beast::http::field::server, "Gamekeeper"); }));
  boost::system::error_code error;
  stream.accept(upgrade.request, error);
  return !error;
}

}  // namespace gamekeeper
