// Orders as JSON, with every number's exact bits.
#pragma once

#include <string>

#include "server/orders.hpp"
#include "sim/content/document.hpp"

namespace gamekeeper {

/// Appends one object, followed by a comma.
void appendOrder(std::string& out, const Order& order);
/// Throws BadField for an order that no room could give to the match as it is now.
Order readOrder(const Field& field, const Match& match);

}  // namespace gamekeeper
