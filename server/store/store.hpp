// Where checkpoints, the games that they pin, and results are kept.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/store/checkpoint.hpp"

namespace gamekeeper {

/// The store is out of order, and may come back. What was asked of it may or may not have been done.
class StoreFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The store will not serve this server until somebody acts: it is of a newer version, or is not a store at all.
class UnusableStore : public StoreFailure {
 public:
  using StoreFailure::StoreFailure;
};

struct StoredRoom {
  std::string room;
  /// Its new one.
  Fence fence;
  std::string contentHash;
  std::string sealed;
};

/// A checkpoint that was refused, with its results, because the store has seen a higher fence.
struct Outranked {
  std::string room;
  /// The refused one.
  Fence fence;
  /// The WebSocket of the node that has the room, if that is known.
  std::string url;
};

struct ResultPage {
  /// Each is a JSON object.
  std::vector<std::string> results;
  /// The cursor of the last, or the one that was asked with.
  std::string next;
};

/// Its calls block, and throw StoreFailure. One thread at a time uses it.
class Store {
 public:
  virtual ~Store() = default;

  /// Takes at most one checkpoint of each room, which is stored with its results or not at all. Committing them twice
  /// doubles nothing.
  virtual std::vector<Outranked> commit(std::span<const Checkpoint> checkpoints) = 0;
  /// Takes rooms that nobody runs. Their fences are raised before it returns, so no later start can reuse them.
  virtual std::vector<StoredRoom> adopt() = 0;
  /// What `save` made of a Content.
  virtual std::optional<std::string> content(const std::string& hash) = 0;
  /// Keeps an adopted room's checkpoint and game where a person can find them, and ends the room.
  virtual void setAside(const std::string& room, const Fence& fence, const std::string& cause) = 0;

  /// In the order of their commits. An empty cursor is the start. Gives nothing for a text that is no cursor.
  virtual std::optional<ResultPage> results(const std::string& after, std::size_t most) = 0;
  /// Returns whether that is a cursor.
  virtual bool forgetResults(const std::string& through) = 0;
};

}  // namespace gamekeeper
