#include "server/recording/recorder.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "server/recording/order_json.hpp"

namespace gamekeeper {
namespace {

/// A larger match is hashed on fewer ticks, so that hashing costs about the same for every room.
constexpr std::size_t hashedBytesPerTick = 32'768;

}  // namespace

Recorder::Recorder(Recordings& recordings, const Match& match, HostedGamePtr game, std::string id, std::uint64_t seed)
    : recordings_(recordings), match_(match), game_(std::move(game)), id_(std::move(id)), seed_(seed) {
  beginFile(1);
}

Recorder::~Recorder() { endFile("closed"); }

void Recorder::note(const Order& order) {
  if (reel_->snapped || orders_.size() > longestRecordedLineBytes) return;
  const auto* join = std::get_if<orders::Join>(&order);
  if (join == nullptr || match_.script() != nullptr) {
    appendOrder(orders_, order);
    return;
  }
  orders::Join bare = *join;
  bare.applicant.claims.clear();
  appendOrder(orders_, bare);
}

void Recorder::afterStep() {
  const Stage& stage = match_.stage();
  if (stage.round != round_) {
    endFile("round");
    beginFile(1);
  } else if (reel_->snapped) {
    if (stage.tick - tick_ >= stage.ticksIn(recordingRetry.count())) beginFile(part_ + 1);
  } else if (tickBytes_ >= recordings_.mostTickBytes() || !addTick()) {
    endFile("full");
    beginFile(part_ + 1);
  } else if (stage.tick - flushedOn_ >= stage.tickRate || stage.tick == stage.phaseBegan) {
    flush();
  }
  orders_.clear();
}

void Recorder::beginFile(int part) {
  const Stage& stage = match_.stage();
  round_ = stage.round;
  part_ = part;
  tick_ = hashDue_ = stage.tick;
  tickBytes_ = 0;
  const auto now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  const bool fresh = stage.tick == 0 && !stage.events.all().empty();
  const std::string partName = part == 1 ? "" : fmt::format("-p{}", part);
  reel_ = recordings_.open(fmt::format("{}-r{}{}{}", id_, round_, partName, recordingSuffix),
                           {game_, seed_, round_, part, now, save(match_), fresh});

  lines_.clear();
  narrator_.emplace(match_).openSnapshot(lines_);
  closeLine(lines_);
  if (!match_.events().empty()) {
    narrator_->openTick(lines_);
    closeLine(lines_);
  }
  flush();
}

void Recorder::endFile(std::string_view reason) {
  lines_ += fmt::format(R"({{"type":"end","tick":{},"reason":"{}")", tick_, reason);
  closeLine(lines_);
  recordings_.append(reel_, std::move(lines_));
}

/// Adds nothing if the line would be too long.
bool Recorder::addTick() {
  const std::size_t start = lines_.size();
  narrator_->openTick(lines_);
  if (!orders_.empty()) {
    lines_.append(R"("orders":[)").append(orders_);
    closeJson(lines_, ']');
    lines_ += ',';
  }
  if (match_.stage().tick >= hashDue_) addHash();
  closeLine(lines_);
  if (lines_.size() - start > longestRecordedLineBytes) {
    lines_.resize(start);
    return false;
  }
  tickBytes_ += lines_.size() - start;
  tick_ = match_.stage().tick;
  return true;
}

void Recorder::addHash() {
  const std::string state = save(match_);
  lines_.append(R"("hash":")").append(recordedHash(state)).push_back('"');
  hashDue_ = match_.stage().tick + 1 + static_cast<Tick>(state.size() / hashedBytesPerTick);
}

void Recorder::flush() {
  flushedOn_ = match_.stage().tick;
  recordings_.append(reel_, std::exchange(lines_, {}));
}

}  // namespace gamekeeper
