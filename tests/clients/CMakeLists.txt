# Each *.test.js under this folder is one test, run by Node against the real binary.

file(GLOB_RECURSE client_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
foreach(file IN LISTS client_tests)
  string(REPLACE ".test.js" "" name clients/${file})
  add_test(NAME ${name} COMMAND node tests/clients/${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS clients TIMEOUT 300
                                          ENVIRONMENT GAMEKEEPER_BINARY=$<TARGET_FILE:gamekeeper>)
endforeach()
