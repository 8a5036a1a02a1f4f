#include "server/cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace gamekeeper {

using namespace std::chrono_literals;

ProgressBar::ProgressBar(std::uint64_t total) : total_(total), onTerminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (onTerminal_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::uint64_t done) {
  const Time now = Clock::now();
  if (done == 0 || (done < total_ && now - lastShown_ < (onTerminal_ ? 100ms : 5s))) return;
  lastShown_ = now;
  constexpr std::uint64_t width = 30;
  const double secondsLeft = std::chrono::duration<double>(now - began_).count() * static_cast<double>(total_ - done) /
                             static_cast<double>(done);
  fmt::print(stderr, "[{:<{}}] {}/{}, {:.0f} s left{}", std::string(done * width / total_, '#'), width, done, total_,
             secondsLeft, onTerminal_ ? "\033[K\r" : "\n");
}

}  // namespace gamekeeper
