#include "server/load/visit.hpp"

#include <sys/epoll.h>

#include <algorithm>

namespace gamekeeper {

void Visit::send(std::string_view message, Link::Opcode opcode) {
  venue_.readings.bytesSent += message.size();
  link_->send(opcode, message);
}

void Visit::noteSeated() {
  if (stage_ != Stage::entering) return;
  ++venue_.readings.joins;
  enterStage(Stage::seated, venue_.stay ? now() + *venue_.stay : Time::max());
}

void Visit::noteFrame(std::size_t bytes, bool ends) {
  venue_.readings.frameBytes += bytes;
  if (!ends) return;
  ++venue_.readings.frames;
  if (frames_++ == 0) firstFrame_ = now();
  if (lastFrame_) venue_.readings.gaps.add(now() - *lastFrame_);
  lastFrame_ = now();
}

void Visit::noteQuietTicks(std::uint32_t ticks, Clock::duration period) {
  if (lastFrame_) lastFrame_ = std::min(now(), *lastFrame_ + ticks * period);
  if (frames_ == 0) return;
  frames_ += ticks;
  venue_.readings.quietTicks += ticks;
}

void Visit::noteError(std::string_view code, std::string_view message) {
  ++venue_.readings.errors;
  venue_.troubles.add(code, message);
}

void Visit::invite(Time arrival) {
  wanted_ = true;
  if (resting()) stageEnds_ = arrival;
}

void Visit::attempt(auto step) {
  try {
    step();
    if (hangingUp_) {
      if (link_ && link_->isOpen()) link_->send(Link::Opcode::close, "\x03\xe8");
      enterStage(Stage::resting, now());
    } else if (toDial_) {
      connect();
    }
  } catch (const Mishap& mishap) {
    if (!leaving()) noteError(mishap.code, mishap.message);
    enterStage(Stage::resting, leaving() ? now() : now() + restAfterMishap);
  }
}

void Visit::act() {
  attempt([this] { advance(); });
}

void Visit::serve(bool peerEnded) {
  if (link_) attempt([&] { link_->serve(*this, peerEnded); });
}

void Visit::addTo(Readings& readings) const {
  if (!wanted_) return;
  // A count over a few seconds may be one frame short by chance, so the spacing decides unless frames are missing.
  double rate = frames_ > 1 ? readings.perSecond(frames_ + 1) : 0;
  if (frames_ > 1 && lastFrame_ > firstFrame_) {
    const std::chrono::duration<double> span = *lastFrame_ - firstFrame_;
    rate = std::min(rate, static_cast<double>(frames_ - 1) / span.count());
  }
  readings.worstFrameRate = readings.wanted++ == 0 ? rate : std::min(readings.worstFrameRate, rate);
  if (seated()) ++readings.seated;
  if (moved_) ++readings.moved;
}

void Visit::resetCounts() {
  frames_ = 0;
  moved_ = false;
}

void Visit::opened() { visitor_->opened(*this); }

bool Visit::read(std::string_view message) {
  venue_.readings.bytesReceived += message.size();
  visitor_->read(*this, message);
  return !hangingUp_ && !toDial_;
}

void Visit::advance() {
  const bool due = now() >= stageEnds_;
  if (resting()) {
    if (!wanted_ || !due) return;
    enterStage(Stage::entering, now() + patience);
    visitor_->begin(*this);
  } else if (leaving()) {
    if (due) hangUp();
  } else if (!wanted_ || (due && seated())) {
    leave();
  } else if (due) {
    throw Mishap{"no_answer", fmt::format("the server gave no seat within {} s", patience.count())};
  } else {
    visitor_->act(*this);
  }
}

void Visit::connect() {
  if (seated()) enterStage(Stage::entering, now() + patience);
  link_.emplace(*std::exchange(toDial_, nullptr));
  epoll_event event{.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data = {.ptr = this}};
  if (epoll_ctl(venue_.epoll.get(), EPOLL_CTL_ADD, link_->descriptor(), &event) != 0)
    throw Mishap{"out_of_sockets", "the system can watch no more sockets"};
}

void Visit::leave() {
  enterStage(Stage::leaving, now() + patience);
  if (link_ && link_->isOpen()) {
    visitor_->leave(*this);
  } else {
    hangUp();
  }
}

void Visit::enterStage(Stage stage, Time until) {
  // The time away after leaving is no gap, but that after a drop is.
  if (leaving()) lastFrame_.reset();
  stage_ = stage;
  stageEnds_ = until;
  if (!resting()) return;
  link_.reset();
  toDial_.reset();
  hangingUp_ = false;
}

}  // namespace gamekeeper
