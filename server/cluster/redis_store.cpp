#include "server/cluster/redis_store.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "server/cluster/node_url.hpp"

namespace gamekeeper {
namespace {

/// Redis serves nobody else during a call.
constexpr std::size_t mostBytesInCall = std::size_t{2} << 20;

std::string_view nameOfKind(Checkpoint::Kind kind) {
  return words("running", "handedOver", "closed", "forsaken")[static_cast<std::size_t>(kind)];
}

/// A stream entry's id: milliseconds, a dash, and a count.
bool isStreamId(std::string_view text) {
  const auto isNumber = [](std::string_view part) {
    return !part.empty() && part.size() <= 18 && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const std::size_t dash = text.find('-');
  return isNumber(text.substr(0, dash)) && (dash == std::string_view::npos || isNumber(text.substr(dash + 1)));
}

class RedisStore final : public Store {
 public:
  RedisStore(RedisAddress address, std::string node) : redis_(std::move(address), node), node_(std::move(node)) {}

  std::vector<Outranked> commit(std::span<const Checkpoint> checkpoints) override {
    std::vector<Outranked> refused;
    while (!checkpoints.empty()) {
      std::size_t taken = 0;
      for (std::size_t bytes = 0; taken < checkpoints.size() && bytes < mostBytesInCall; ++taken)
        bytes += checkpoints[taken].state.size() + 256;
      commitPart(checkpoints.first(taken), refused);
      checkpoints = checkpoints.subspan(taken);
    }
    return refused;
  }

  std::vector<StoredRoom> adopt() override {
    std::vector<StoredRoom> rooms;
    for (RedisReply& row : redis_.call("adopt", {std::to_string(adoptions_), std::to_string(storeFormat)}).items)
      rooms.emplace_back(row[0], Fence{std::stoll(row[1]), node_}, row[2], std::move(row.items.at(3).text));
    ++adoptions_;
    return rooms;
  }

  std::optional<std::string> content(const std::string& hash) override {
    std::string bytes = redis_.call("game", {hash}).text;
    return bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
  }

  void setAside(const std::string& room, const Fence& fence, const std::string& cause) override {
    redis_.call("setAside", {room, std::to_string(fence.takeovers), cause});
  }

  std::optional<ResultPage> results(const std::string& after, std::size_t most) override {
    ResultPage page{.next = after.empty() ? "0" : after};
    if (!isStreamId(page.next)) return std::nullopt;
    for (const RedisReply& entry : redis_.call("results", {page.next, std::to_string(most)}).items) {
      page.next = entry[0];
      page.results.push_back(entry.items.at(1)[1]);
    }
    return page;
  }

  bool forgetResults(const std::string& through) override {
    if (!isStreamId(through)) return false;
    redis_.call("forgetResults", {through});
    return true;
  }

 private:
  /// The games' files are sent only once Redis has said that it lacks them.
  void commitPart(std::span<const Checkpoint> checkpoints, std::vector<Outranked>& refused) {
    std::vector<std::string> lacking;
    for (;;) {
      const RedisReply reply = redis_.call("commit", argumentsFor(checkpoints, lacking));
      if (reply[0] == "lacking") {
        lacking.push_back(reply[1]);
        continue;
      }
      for (const RedisReply& row : reply.items.at(1).items) {
        const Checkpoint& checkpoint = checkpoints[std::stoul(row[0])];
        refused.emplace_back(checkpoint.room, checkpoint.fence, row[1].empty() ? "" : webSocketAt(row[1]));
      }
      return;
    }
  }

  static std::vector<std::string> argumentsFor(std::span<const Checkpoint> checkpoints,
                                               const std::vector<std::string>& lacking) {
    std::map<std::string, const Content*> games;
    for (const Checkpoint& checkpoint : checkpoints) {
      if (!checkpoint.ends()) games[checkpoint.content->hash()] = checkpoint.content.get();
    }
    std::vector<std::string> arguments{std::to_string(storeFormat), std::to_string(games.size())};
    for (const auto& [hash, game] : games) {
      arguments.push_back(hash);
      arguments.push_back(std::ranges::count(lacking, hash) != 0 ? save(*game) : "");
    }
    arguments.push_back(std::to_string(checkpoints.size()));
    for (const Checkpoint& checkpoint : checkpoints) {
      arguments.insert(arguments.end(),
                       {checkpoint.room, std::to_string(checkpoint.fence.takeovers), checkpoint.fence.node,
                        std::string(nameOfKind(checkpoint.kind)), checkpoint.content->hash()});
      arguments.push_back(checkpoint.ends() ? "" : seal(checkpoint));
      arguments.push_back(std::to_string(checkpoint.results.size()));
      for (const RoundResult& result : checkpoint.results)
        arguments.insert(arguments.end(), {std::to_string(result.round), result.json});
    }
    return arguments;
  }

  Redis redis_;
  std::string node_;
  std::uint64_t adoptions_ = 0;
};

}  // namespace

std::unique_ptr<Store> makeRedisStore(RedisAddress address, std::string node) {
  return std::make_unique<RedisStore>(std::move(address), std::move(node));
}

}  // namespace gamekeeper
