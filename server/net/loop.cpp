#include "server/net/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include <csignal>
#include <optional>
#include <utility>

namespace gamekeeper {

namespace asio = boost::asio;
using boost::system::error_code;

struct Loop::Parts {
  asio::io_context context{1};
  std::optional<asio::signal_set> signals;
  Task onSignal;

  void awaitSignal() {
    signals->async_wait([this](error_code error, int /*signal*/) {
      if (error) return;
      onSignal();
      awaitSignal();
    });
  }
};

Loop::Loop() : parts_(std::make_unique<Parts>()) {}
Loop::~Loop() = default;

void Loop::run() {
  const auto keepRunning = asio::make_work_guard(parts_->context);
  parts_->context.run();
}

void Loop::stop() { parts_->context.stop(); }
void Loop::post(Task task) { asio::post(parts_->context, std::move(task)); }
asio::io_context& Loop::context() { return parts_->context; }

void Loop::onStopSignal(Task task) {
  parts_->signals.emplace(parts_->context, SIGTERM, SIGINT);
  parts_->onSignal = std::move(task);
  parts_->awaitSignal();
}

struct Timer::Parts {
  asio::steady_timer timer;
  Task task;
};

Timer::Timer(Loop& loop, Task task)
    : parts_(std::make_shared<Parts>(asio::steady_timer(loop.context()), std::move(task))) {}
Timer::~Timer() = default;

void Timer::set(Time time) {
  parts_->timer.expires_at(time);
  // A wait that has already expired cannot be cancelled, so it may arrive after the timer is gone.
  parts_->timer.async_wait([weak = std::weak_ptr(parts_)](error_code error) {
    if (const auto parts = weak.lock(); parts && !error) parts->task();
  });
}

struct ReadWatch::Parts {
  asio::posix::stream_descriptor descriptor;
  Task task;

  void await() {
    descriptor.async_wait(asio::posix::descriptor_base::wait_read, [this](error_code error) {
      if (error) return;
      task();
      await();
    });
  }
};

ReadWatch::ReadWatch(Loop& loop, int descriptor, Task task)
    : parts_(std::make_unique<Parts>(asio::posix::stream_descriptor(loop.context(), descriptor), std::move(task))) {
  parts_->await();
}

ReadWatch::~ReadWatch() { parts_->descriptor.release(); }

}  // namespace gamekeeper
