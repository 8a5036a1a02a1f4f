#include "server/orders.hpp"

namespace gamekeeper {
namespace {

struct OrderTaker {
  Match& match;

  Result<> operator()(const orders::Join& order) const {
    const auto joined = match.join(order.applicant);
    return joined ? Result<>() : std::unexpected(joined.error());
  }
  Result<> operator()(const orders::Leave& order) const {
    match.leave(order.player);
    return {};
  }
  Result<> operator()(const orders::SetConnected& order) const {
    match.setConnected(order.player, order.connected);
    return {};
  }
  Result<> operator()(const orders::Steer& order) const {
    match.steer(order.player, order.input);
    return {};
  }
  Result<> operator()(const orders::Act& order) const { return match.act(order.player, order.name, order.data); }
  Result<> operator()(const orders::Start& /*order*/) const { return match.start(); }
  Result<> operator()(const orders::CommandMode& order) const {
    return match.commandMode(order.action, order.mode, order.commander);
  }
  Result<> operator()(const orders::SetDifficulty& order) const {
    return match.setDifficulty(order.difficulty, order.team);
  }
};

}  // namespace

Result<> carryOut(Match& match, const Order& order) { return std::visit(OrderTaker{match}, order); }

}  // namespace gamekeeper
