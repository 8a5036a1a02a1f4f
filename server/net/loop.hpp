// One thread's event loop. It wraps Asio, whose headers are slow to compile.
#pragma once

#include <functional>
#include <memory>

#include "server/net/clock.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name
}

namespace gamekeeper {

using Task = std::move_only_function<void()>;

/// Only `post` and `stop` may be called from another thread, and `post` is the one way that threads talk.
class Loop {
 public:
  Loop();
  ~Loop();

  /// Runs until `stop`.
  void run();
  void stop();
  void post(Task task);
  /// Calls `task` on every SIGTERM and SIGINT.
  void onStopSignal(Task task);

  boost::asio::io_context& context();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Calls its task at the time that it was last set to. The task may set it again, or destroy it.
class Timer {
 public:
  Timer(Loop& loop, Task task);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void set(Time time);

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

/// Calls its task for as long as a descriptor, which it does not own, is readable. It must outlive the loop's run.
class ReadWatch {
 public:
  ReadWatch(Loop& loop, int descriptor, Task task);
  ~ReadWatch();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gamekeeper
