# The server, as a library and as the program `gamekeeper`.

gamekeeper_library(server . PUBLIC gamekeeper::protocol
                   PRIVATE Boost::headers Boost::url CLI11::CLI11 nlohmann_json::nlohmann_json OpenSSL::SSL
                           PkgConfig::gamekeeper_hiredis PkgConfig::gamekeeper_uring
                           spdlog::spdlog SQLite::SQLite3 Threads::Threads ZLIB::ZLIB)
target_compile_definitions(gamekeeper_server PRIVATE GAMEKEEPER_VERSION="${PROJECT_VERSION}")
# CLI11 is all templates, which take a minute to optimise fully and run once.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     games/* starters/* cluster/scripts/* web/console/* ../protocol/clients/js/src/*)
list(APPEND embedded ../docs/game.schema.json ../sim/script/gamekeeper.lua ../protocol/asyncapi.json web/openapi.json)
list(JOIN embedded "|" embedded_argument)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${embedded_argument} -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(gamekeeper_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

add_executable(gamekeeper main.cpp)
target_link_libraries(gamekeeper PRIVATE gamekeeper::server)
set_target_properties(gamekeeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
