# The wire protocol: reads requests and writes messages, and knows no sockets.

find_package(nlohmann_json 3.11 REQUIRED)

gamekeeper_library(protocol . PUBLIC gamekeeper::rules PRIVATE nlohmann_json::nlohmann_json)
