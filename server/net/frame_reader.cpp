#include "server/net/frame_reader.hpp"

#include <boost/asio/execution.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <array>
#include <new>
#include <span>
#include <string>
#include <utility>

#include "server/net/socket.hpp"
#include "server/net/upgrade.hpp"

namespace gamekeeper {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

namespace stepping {

/// Holds the next step of Beast's read, without allocating. Only one read runs, so there is never a second.
class NextStep {
 public:
  NextStep() = default;
  NextStep(const NextStep&) = delete;
  NextStep& operator=(const NextStep&) = delete;
  ~NextStep() {
    if (finish_) finish_(storage_.data(), nullptr);
  }

  /// `step` takes a count of bytes: those read into `wanted`, if that is not empty.
  template <class Step>
  void set(Step step, std::span<char> wanted = {}) {
    static_assert(sizeof(Step) <= sizeof storage_ && alignof(Step) <= alignof(std::max_align_t));
    new (storage_.data()) Step(std::move(step));
    wanted_ = wanted;
    finish_ = [](void* storage, const std::size_t* bytes) {
      // It is moved out first, because running it sets the step after.
      Step* stored = std::launder(static_cast<Step*>(storage));
      Step taken(std::move(*stored));
      std::destroy_at(stored);
      if (bytes) taken(*bytes);
    };
  }

  bool pending() const { return finish_ != nullptr; }
  std::span<char> wanted() const { return wanted_; }
  void run(std::size_t bytes) { std::exchange(finish_, nullptr)(storage_.data(), &bytes); }

 private:
  /// Runs the step with the bytes, if there are any, and destroys it.
  void (*finish_)(void* storage, const std::size_t* bytes) = nullptr;
  std::span<char> wanted_;
  alignas(std::max_align_t) std::array<std::byte, 320> storage_{};
};

/// An Asio executor that runs nothing itself, and leaves the work as the next step.
class StepExecutor {
 public:
  explicit StepExecutor(NextStep& next) : next_(&next) {}

  template <class Work>
  void execute(Work work) const {
    next_->set([work = std::move(work)](std::size_t /*bytes*/) mutable { work(); });
  }

  /// Beast wants a context for its timer, which is never started. This one is never run.
  static asio::execution_context& query(asio::execution::context_t /*property*/) {
    static asio::io_context unused;
    return unused;
  }
  static constexpr asio::execution::blocking_t query(asio::execution::blocking_t /*property*/) {
    return asio::execution::blocking_t::never;
  }
  StepExecutor require(asio::execution::blocking_t::never_t /*property*/) const { return *this; }
  friend bool operator==(const StepExecutor&, const StepExecutor&) = default;

 private:
  NextStep* next_;
};

/// The stream under Beast's. The names are Asio's.
class Layer {
 public:
  using executor_type = StepExecutor;

  Layer(Socket& socket, NextStep& next) : socket_(socket), next_(next) {}

  executor_type get_executor() const { return StepExecutor(next_); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    const asio::mutable_buffer first = beast::buffers_front(buffers);
    next_.set([handler = std::forward<Handler>(handler)](std::size_t bytes) mutable { handler(error_code{}, bytes); },
              {static_cast<char*>(first.data()), first.size()});
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::size_t bytes = write_some(buffers);
    get_executor().execute(beast::bind_front_handler(std::forward<Handler>(handler), error_code{}, bytes));
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, error_code& error) {
    error = {};
    return write_some(buffers);
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    for (const asio::const_buffer buffer : beast::buffers_range_ref(buffers)) {
      socket_.write({static_cast<const char*>(buffer.data()), buffer.size()});
    }
    return beast::buffer_bytes(buffers);
  }

  // The handshake requires these of its stream, but reads nothing, since it is given the request.
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, error_code& error);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);

  // The socket's owner closes it, once the output has gone.
  friend void beast_close_socket(Layer& /*layer*/) {}
  friend void teardown(beast::role_type /*role*/, Layer& /*layer*/, error_code& error) { error = {}; }
  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, Layer& layer, Handler&& handler) {
    layer.get_executor().execute(beast::bind_front_handler(std::forward<Handler>(handler), error_code{}));
  }

 private:
  Socket& socket_;
  NextStep& next_;
};

}  // namespace stepping

class FrameReader::Parts {
 public:
  Parts(Socket& socket, const Upgrade& upgrade, std::size_t largestMessage)
      : socket_(socket), largestMessage_(largestMessage), stream_(socket, next_) {
    // The size is checked here instead, so that the close can give a reason.
    stream_.read_message_max(0);
    stream_.set_option(beast::websocket::stream_base::decorator(
        [](beast::websocket::response_type& response) { response.set(beast::http::field::server, "Gamekeeper"); }));
    stream_.accept(upgrade.request, error_);
  }

  Status read() {
    if (std::exchange(whole_, false)) size_ = 0;
    while (!error_) {
      if (size_ > largestMessage_) return Status::tooLarge;
      if (whole_) return Status::message;
      if (!next_.pending()) startReading();
      std::size_t bytes = 0;
      if (!next_.wanted().empty()) {
        bytes = socket_.read(next_.wanted());
        if (bytes == 0) return Status::waiting;
        bytesRead_ += bytes;
      }
      next_.run(bytes);
    }
    return Status::closed;
  }

  std::string_view message() const { return {buffer_.data(), size_}; }
  std::uint64_t bytesRead() const { return bytesRead_; }

 private:
  void startReading() {
    if (size_ == buffer_.size()) buffer_.resize(std::min(std::max<std::size_t>(size_ * 2, 128), largestMessage_ + 1));
    stream_.async_read_some(asio::buffer(buffer_) + size_, [this](error_code error, std::size_t bytes) {
      error_ = error;
      size_ += bytes;
      whole_ = !error && stream_.is_message_done();
    });
  }

  Socket& socket_;
  std::size_t largestMessage_;
  error_code error_;
  bool whole_ = false;
  std::size_t size_ = 0;
  std::uint64_t bytesRead_ = 0;
  std::string buffer_;
  stepping::NextStep next_;
  beast::websocket::stream<stepping::Layer, false> stream_;
};

FrameReader::FrameReader(Socket& socket, const Upgrade& upgrade, std::size_t largestMessage)
    : parts_(std::make_unique<Parts>(socket, upgrade, largestMessage)) {}
FrameReader::~FrameReader() = default;

FrameReader::Status FrameReader::read() { return parts_->read(); }
std::string_view FrameReader::message() const { return parts_->message(); }
std::uint64_t FrameReader::bytesRead() const { return parts_->bytesRead(); }

}  // namespace gamekeeper
