// A thread that does what it is given, in order.
#pragma once

#include <future>
#include <thread>
#include <utility>

#include "server/net/loop.hpp"

namespace gamekeeper {

class Worker {
 public:
  Worker() : thread_([this] { loop_.run(); }) {}
  /// What has not begun is dropped.
  ~Worker() { stop(); }

  Loop& loop() { return loop_; }
  void post(Task task) { loop_.post(std::move(task)); }
  /// Returns once all that was posted before is done.
  void settle() {
    std::promise<void> done;
    const auto awaited = done.get_future();
    post([done = std::move(done)]() mutable { done.set_value(); });
    awaited.wait();
  }
  void stop() {
    loop_.stop();
    if (thread_.joinable()) thread_.join();
  }

 private:
  Loop loop_;
  std::thread thread_;
};

}  // namespace gamekeeper
