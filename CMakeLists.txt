cmake_minimum_required(VERSION 3.25)
project(Gamekeeper VERSION 0.1.0 LANGUAGES CXX)

option(GAMEKEEPER_SERVER "Build the protocol and the server, besides the simulation" ON)
option(GAMEKEEPER_TESTS "Build the tests and benchmarks" OFF)
option(GAMEKEEPER_WERROR "Treat compiler warnings as errors" OFF)
set(GAMEKEEPER_SANITIZE "" CACHE STRING "Sanitizers, as given to -fsanitize")

include(cmake/toolchain.cmake)
include(cmake/library.cmake)

add_subdirectory(sim)
if(GAMEKEEPER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
