// Counts sockets from the moment that they are accepted, and decides which may stay.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/address_limit.hpp"
#include "server/net/doors.hpp"
#include "server/net/origins.hpp"
#include "server/net/proxies.hpp"

namespace gamekeeper {

/// What sockets leave for the store, recordings and game files.
inline constexpr std::int64_t reservedDescriptors = 64;
/// With no --max-connections, there is one for each so much of the usable memory.
inline constexpr std::uint64_t memoryPerConnectionBytes = 65'536;
/// Sockets past a limit that may stay just to be told so. Any more are closed at once.
inline constexpr unsigned mostBeingRefused = 1024;
inline constexpr unsigned mostBeingRefusedPerAddress = 128;

/// For one thread.
class Doorkeeper {
 public:
  static Result<Doorkeeper> make(const Doors& doors, std::int64_t freeDescriptors, std::uint64_t memoryBytes);

  /// Nothing if the socket must be closed unanswered. A trusted proxy's socket has no address of its own.
  std::optional<Admission> admit(const IpAddress& peer);
  /// Counts a trusted proxy's socket against the client whose request it now carries.
  void assign(Admission& admission, const std::string& address);

  const Origins& origins() const { return origins_; }
  const Proxies& proxies() const { return proxies_; }
  unsigned mostConnections() const { return mostConnections_; }

 private:
  /// Sockets are limited in all and by address.
  struct Quota {
    AddressLimit amongAll{0};
    AddressLimit byAddress{0};

    Admission take(const std::optional<std::string>& address);
  };

  Origins origins_;
  Proxies proxies_;
  unsigned mostConnections_ = 0;
  Quota admitted_;
  Quota beingRefused_;
};

}  // namespace gamekeeper
