cmake_minimum_required(VERSION 3.25)
project(MyGame LANGUAGES CXX)

# With -DGAMEKEEPER_URL=... Gamekeeper is fetched from that git repository. Otherwise it must be installed.
if(GAMEKEEPER_URL)
  include(FetchContent)
  FetchContent_Declare(Gamekeeper GIT_REPOSITORY ${GAMEKEEPER_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Gamekeeper)
else()
  find_package(Gamekeeper 0.1 REQUIRED)
endif()

add_executable(lone_seeker lone_seeker.cpp)
target_link_libraries(lone_seeker PRIVATE gamekeeper::ai gamekeeper::content)

add_executable(hill_server hill_server.cpp)
target_link_libraries(hill_server PRIVATE gamekeeper::server)
