# The wire protocol: reads requests and writes messages, and knows no sockets.

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_package(nlohmann_json 3.11 REQUIRED)

gamekeeper_library(protocol . PUBLIC gamekeeper::rules PRIVATE Boost::json nlohmann_json::nlohmann_json)
