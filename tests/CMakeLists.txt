# One test program per source folder, all sharing one precompiled header.

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC gamekeeper::rules GTest::gtest GTest::gmock rapidcheck)
target_precompile_headers(test_support PRIVATE support/precompiled.hpp)
# Test code is not worth optimising: it would take far longer to compile than it takes to run.
target_compile_options(test_support PRIVATE -O0)
# A header from ccache must outlive a package upgrade that changes only the times of system headers.
target_compile_options(test_support PUBLIC "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
set_target_properties(test_support PROPERTIES UNITY_BUILD ON)

# All that the tests with the label `server` need.
add_custom_target(server_checks)

# gamekeeper_tests(FOLDER LABEL [libraries...]) makes the program FOLDER_tests, with slashes as underscores.
function(gamekeeper_tests folder label)
  string(REPLACE "/" "_" name ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM test_support)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
  if(GAMEKEEPER_SANITIZE AND folder MATCHES "allocation$")
    # It replaces operator new, as the sanitizers do, so here it is only linted.
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  if(label STREQUAL server)
    add_dependencies(server_checks ${name})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${label} TIMEOUT 300 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

file(GLOB_RECURSE sim_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sim/*_test.cpp)
list(TRANSFORM sim_tests REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES sim_tests)
foreach(folder IN LISTS sim_tests)
  gamekeeper_tests(${folder} sim)
endforeach()

gamekeeper_tests(project sim)
add_test(NAME Schema COMMAND node tests/project/schema.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(match_hashes EXCLUDE_FROM_ALL tools/match_hashes.cpp)
target_link_libraries(match_hashes PRIVATE gamekeeper::rules)

find_package(benchmark REQUIRED)
file(GLOB micro_sources CONFIGURE_DEPENDS bench/micro/*.cpp)
list(FILTER micro_sources EXCLUDE REGEX "/room_bench\\.cpp$")
add_executable(micro_bench EXCLUDE_FROM_ALL ${micro_sources})
target_link_libraries(micro_bench PRIVATE test_support benchmark::benchmark_main)
set_target_properties(micro_bench PROPERTIES UNITY_BUILD ON)

if(NOT GAMEKEEPER_SERVER)
  return()
endif()

# What drives the real binary, for tests and benchmarks alike.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(harness STATIC ${harness_sources})
target_link_libraries(harness PUBLIC gamekeeper::core nlohmann_json::nlohmann_json)
target_compile_definitions(harness PRIVATE GAMEKEEPER_BINARY="$<TARGET_FILE:gamekeeper>")
set_target_properties(harness PROPERTIES UNITY_BUILD ON)
add_dependencies(harness gamekeeper)

gamekeeper_tests(protocol protocol gamekeeper::protocol harness)
gamekeeper_tests(server server gamekeeper::server harness)
gamekeeper_tests(server/access server gamekeeper::server harness)
gamekeeper_tests(server/metrics server gamekeeper::server harness)
gamekeeper_tests(server/store server gamekeeper::server harness)
gamekeeper_tests(server/allocation server gamekeeper::server harness)
gamekeeper_tests(e2e server gamekeeper::server harness)
gamekeeper_tests(server/recording server gamekeeper::server harness ZLIB::ZLIB)
target_sources(server_recording_tests PRIVATE e2e/client.cpp)
gamekeeper_tests(e2e/access server harness)
target_sources(e2e_access_tests PRIVATE e2e/client.cpp)

# gamekeeper_node_tests(FOLDER LABEL) makes a test of each *.test.js under it, which Node runs against the real binary.
function(gamekeeper_node_tests folder label)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.test.js)
  foreach(file IN LISTS files)
    string(REPLACE ".test.js" "" name ${file})
    add_test(NAME ${name} COMMAND node tests/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 1500 ENVIRONMENT GAMEKEEPER_BINARY=$<TARGET_FILE:gamekeeper>)
  endforeach()
endfunction()
gamekeeper_node_tests(clients clients)
gamekeeper_node_tests(resilience server)
# The *.check.js files there need more than Debian has, or a whole build, and are run by .ci/run and docker/check-image.
gamekeeper_node_tests(deploy deploy)
# It only waits, so it starts first.
set_tests_properties(deploy/quiet PROPERTIES COST 1000)

add_executable(room_simulator simulator/main.cpp simulator/simulation.cpp)
target_link_libraries(room_simulator PRIVATE harness gamekeeper::server test_support)
target_compile_options(room_simulator PRIVATE -O1)
set_target_properties(room_simulator PROPERTIES UNITY_BUILD ON)
add_test(NAME RoomSimulator COMMAND room_simulator 100 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(room_bench EXCLUDE_FROM_ALL bench/micro/room_bench.cpp server/allocation/arcade.cpp)
target_link_libraries(room_bench PRIVATE test_support harness gamekeeper::server benchmark::benchmark_main)
set_target_properties(room_bench PROPERTIES UNITY_BUILD ON)

file(GLOB workload_sources CONFIGURE_DEPENDS bench/workloads/*.cpp)
add_executable(workloads EXCLUDE_FROM_ALL ${workload_sources})
target_link_libraries(workloads PRIVATE harness test_support gamekeeper::server CLI11::CLI11)
target_compile_definitions(workloads PRIVATE GAMEKEEPER_ROOT="${PROJECT_SOURCE_DIR}"
                                             GAMEKEEPER_MICRO_BENCH="$<TARGET_FILE:micro_bench>")
target_compile_options(workloads PRIVATE -O1)
set_target_properties(workloads PROPERTIES UNITY_BUILD ON)

if(GAMEKEEPER_FUZZ)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
  add_executable(fuzzer ${fuzz_sources})
  target_link_libraries(fuzzer PRIVATE gamekeeper::server nlohmann_json::nlohmann_json)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES UNITY_BUILD ON)
endif()

# Compiled here so that they are linted. tests/package/check builds and runs them as a user would.
add_library(cpp_examples OBJECT EXCLUDE_FROM_ALL ../docs/examples/cpp/hill_server.cpp ../docs/examples/cpp/lone_seeker.cpp)
target_link_libraries(cpp_examples PRIVATE gamekeeper::server)
