# Each *.test.js here runs the configuration in docker/ with Debian's Caddy, Prometheus and Redis, on loopback.
# The *.check.js files need more than Debian has, or a whole build, and are run by .ci/run and docker/check-image.

file(GLOB deploy_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
foreach(file IN LISTS deploy_tests)
  string(REPLACE ".test.js" "" name deploy/${file})
  add_test(NAME ${name} COMMAND node tests/deploy/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS deploy TIMEOUT 300
                                          ENVIRONMENT GAMEKEEPER_BINARY=$<TARGET_FILE:gamekeeper>)
endforeach()
# It only waits, so it starts first.
set_tests_properties(deploy/quiet PROPERTIES COST 1000)
