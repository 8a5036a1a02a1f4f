// A room's checkpoints, results and recordings.
#include <fmt/chrono.h>

#include <algorithm>
#include <utility>

#include "server/recording/recorder.hpp"
#include "server/rooms/room.hpp"
#include "server/store/revival.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/rules/script_path.hpp"

namespace gamekeeper {
namespace {

/// A seat that is not saved is lost in a crash, so a new one does not wait the whole second.
constexpr std::chrono::milliseconds checkpointAfterNewSeat{250};

}  // namespace

void Room::Member::describe(Archive& archive) {
  bool present = awaited || connection != nullptr;
  archive(feed, tokenDigest, heldUntil, present);
  if (archive.restoring()) awaited = present;
}

void Room::describe(Archive& archive) {
  archive(id_, seed_, epoch_, expectsPlayerUntil_, scorecard_, unannounced_, members_, broadcast_);
  archive.require(epoch_ > 0 && epoch_ < largestJsonInteger);
  if (!archive.damaged()) archive(match_);
  if (archive.restoring()) archive.require(membersMatchPlayers());
}

bool Room::membersMatchPlayers() const {
  std::vector<PlayerId> seated;
  for (const Member& member : members_) {
    if (member.seated()) seated.push_back(member.feed.player());
  }
  return std::ranges::equal(seated, match_.players(), {}, {}, &Player::id);
}

Result<std::unique_ptr<Room>> Room::restore(const Revival& revival, Premises premises, Time waitUntil) {
  const Checkpoint& saved = revival.checkpoint;
  auto room = std::make_unique<Room>(
      NewRoom{saved.room, revival.game, revival.game->game->usualChoices(), saved.isPublic, revival.fence}, 0,
      premises);
  Archive archive{std::string_view(saved.state)};
  room->describe(archive);
  if (const auto read = archive.finish(); !read) return std::unexpected(read.error());

  // Each takeover since the checkpoint may have run ticks that are now lost, unless this is the first after a handover.
  const std::int64_t takeovers = revival.fence.takeovers - saved.fence.takeovers;
  if (saved.kind != Checkpoint::Kind::handedOver || takeovers != 1) {
    room->epoch_ += takeovers;
    room->broadcast_.skipEventNumbers(takeovers);
  }
  for (Member& member : room->members_) {
    if (member.seated()) continue;
    ++room->spectators_;
    if (std::exchange(member.awaited, false))
      member.heldUntil = room->match_.stage().tick + room->match_.stage().ticksIn(room->game().holdSeconds);
  }
  room->waitsUntil_ = waitUntil;
  room->mustStep_ = false;
  room->broadcast_.update();
  // They were stored with this checkpoint or an earlier one.
  while (!room->unannounced_.empty()) room->noteResultSaved(room->unannounced_.front().id);
  room->startRecording();
  room->reportStatus();
  return room;
}

void Room::saveIfDue(Time now) {
  const auto halfTick = std::chrono::microseconds(500'000) / game().tickRate;
  const std::chrono::microseconds interval = seatsChanged_ ? checkpointAfterNewSeat : checkpointEvery;
  if (savedAt_ && newResults_.empty() && now < *savedAt_ + interval - halfTick) return;
  savedAt_ = now;
  save(Checkpoint::Kind::running);
}

void Room::save(Checkpoint::Kind kind) {
  Checkpoint checkpoint{code_, fence_, kind, isPublic_, {}, content_, std::exchange(newResults_, {})};
  if (!checkpoint.ends()) {
    checkpoint.state = premises_.desk.spareBytes();
    Archive archive(checkpoint.state);
    describe(archive);
  }
  seatsChanged_ = false;
  premises_.desk.save(std::move(checkpoint));
}

void Room::writeResult() {
  const int round = match_.stage().round;
  const std::string id = fmt::format("{}-{}", id_, round);
  Facts facts;
  facts.text("id", id);
  facts.text("room", code_);
  facts.text("game", game().name);
  facts.integer("round", round);
  facts.text("finishedAt", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
  if (recorder_) facts.text("recording", recorder_->name());
  scorecard_.close(match_, facts);
  newResults_.emplace_back(id, round, toJson(facts));
  unannounced_.emplace_back(id, round);
}

void Room::noteResultSaved(const std::string& id) {
  const auto result = std::ranges::find(unannounced_, id, &Unannounced::id);
  if (result == unannounced_.end()) return;
  Facts& facts = broadcast_.announcements().emit(resultSavedTopic).facts;
  facts.text("result", id);
  facts.integer("round", result->round);
  unannounced_.erase(result);
}

void Room::startRecording() {
  if (!game().record || premises_.recordings == nullptr) return;
  const auto pinned =
      content_ == game_->content ? game_ : std::make_shared<HostedGame>(game_->game, game_->world, content_);
  recorder_ = std::make_unique<Recorder>(*premises_.recordings, match_, pinned,
                                         fmt::format("{}-{}-{}", id_, fence_.takeovers, recorders_++), seed_);
}

Result<> Room::replaceScript(const HostedGame& newer) {
  if (const auto replaced = match_.replaceScript(*newer.game); !replaced || !game().script) return replaced;
  content_ = content_->with({scriptPathOf(game()), newer.content->files()(scriptPathOf(*newer.game)).value()});
  // The next step starts a recording that has the new script.
  recorder_.reset();
  mustStep_ = true;
  return {};
}

}  // namespace gamekeeper
