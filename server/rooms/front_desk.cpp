#include "server/rooms/front_desk.hpp"

#include "protocol/replies.hpp"
#include "server/metrics/metrics.hpp"

namespace gamekeeper {

void sendRefusal(Connection& connection, std::string_view id, const Error& error) {
  countRefusal(error.code);
  connection.send(errorReply(id, error));
}

}  // namespace gamekeeper
