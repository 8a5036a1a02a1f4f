#include "server/net/doorkeeper.hpp"

#include <algorithm>
#include <climits>
#include <utility>

namespace gamekeeper {

Result<Doorkeeper> Doorkeeper::make(const Doors& doors, std::int64_t freeDescriptors, std::uint64_t memoryBytes) {
  auto origins = Origins::make(doors.allowedOrigins);
  if (!origins) return std::unexpected(origins.error());
  auto proxies = Proxies::make(doors.trustedProxies);
  if (!proxies) return std::unexpected(proxies.error());

  const auto refused = std::clamp<std::int64_t>(freeDescriptors / 8, 1, mostBeingRefused);
  const std::int64_t byDescriptors = freeDescriptors - refused - std::min(reservedDescriptors, freeDescriptors / 2);
  const auto byMemory = static_cast<std::int64_t>(memoryBytes / memoryPerConnectionBytes);
  const std::int64_t wanted = doors.mostConnections != 0 ? doors.mostConnections : byMemory;

  Doorkeeper keeper;
  keeper.origins_ = std::move(*origins);
  keeper.proxies_ = std::move(*proxies);
  keeper.mostConnections_ =
      static_cast<unsigned>(std::clamp<std::int64_t>(std::min(wanted, byDescriptors), 1, INT_MAX));
  keeper.admitted_.amongAll = AddressLimit(keeper.mostConnections_);
  keeper.admitted_.byAddress = AddressLimit(doors.mostPerAddress);
  keeper.beingRefused_.amongAll = AddressLimit(static_cast<unsigned>(refused));
  keeper.beingRefused_.byAddress = AddressLimit(doors.mostPerAddress != 0 ? mostBeingRefusedPerAddress : 0);
  return keeper;
}

Admission Doorkeeper::Quota::take(const std::optional<std::string>& address) {
  auto atAddress = address ? byAddress.admit(*address) : AddressLimit::Pass{};
  if (!atAddress) return {Admission::Verdict::addressFull, {}, {}};
  auto inAll = amongAll.admit({});
  if (!inAll) return {Admission::Verdict::serverFull, {}, {}};
  return {Admission::Verdict::admitted, std::move(*inAll), std::move(*atAddress)};
}

std::optional<Admission> Doorkeeper::admit(const IpAddress& peer) {
  const auto address = proxies_.trusts(peer) ? std::nullopt : std::optional(countedAs(peer));
  Admission admission = admitted_.take(address);
  if (admission.verdict == Admission::Verdict::admitted) return admission;
  Admission briefly = beingRefused_.take(address);
  if (briefly.verdict != Admission::Verdict::admitted) return std::nullopt;
  briefly.verdict = admission.verdict;
  return briefly;
}

void Doorkeeper::assign(Admission& admission, const std::string& address) {
  if (auto pass = admitted_.byAddress.admit(address)) {
    admission.atAddress = std::move(*pass);
  } else {
    admission.verdict = Admission::Verdict::addressFull;
  }
}

}  // namespace gamekeeper
