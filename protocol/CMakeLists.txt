# The wire protocol: reads requests and writes messages, and knows no sockets.

gamekeeper_library(protocol . PUBLIC gamekeeper::rules PRIVATE Boost::json nlohmann_json::nlohmann_json)
