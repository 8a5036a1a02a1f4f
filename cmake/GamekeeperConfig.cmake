# What find_package(Gamekeeper) reads. A program needs only the dependencies of the libraries that it links.

set(gamekeeper_need QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/GamekeeperTargets.cmake)
