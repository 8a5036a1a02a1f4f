// Limits the connections that one address may have.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace gamekeeper {

/// One thread admits, and a pass may end on any.
class AddressLimit {
 public:
  /// Its owners are an address's connections.
  using Pass = std::shared_ptr<const void>;

  /// With 0 there is no limit.
  explicit AddressLimit(unsigned most) : most_(most) {}

  std::optional<Pass> admit(const std::string& address) {
    if (most_ == 0) return Pass{};
    if (passes_.size() >= sweepAt_) {
      std::erase_if(passes_, [](const auto& entry) { return entry.second.expired(); });
      sweepAt_ = 2 * passes_.size() + 64;
    }
    std::weak_ptr<const void>& shared = passes_[address];
    if (std::cmp_greater_equal(shared.use_count(), most_)) return std::nullopt;
    Pass pass = shared.lock();
    if (!pass) shared = pass = std::make_shared<bool>();
    return pass;
  }

 private:
  unsigned most_;
  std::map<std::string, std::weak_ptr<const void>> passes_;
  std::size_t sweepAt_ = 0;
};

/// A socket's share of the limits, which is given back when this is destroyed, on any thread.
struct Admission {
  enum class Verdict : std::uint8_t { admitted, serverFull, addressFull };

  Verdict verdict = Verdict::admitted;
  AddressLimit::Pass amongAll;
  AddressLimit::Pass atAddress;
};

}  // namespace gamekeeper
