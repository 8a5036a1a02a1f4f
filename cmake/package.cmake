# `cmake --install` and CPack: the binary, and the libraries with their headers and a CMake package.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Gamekeeper)

install(TARGETS gamekeeper)
install(DIRECTORY sim protocol server DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gamekeeper
        FILES_MATCHING PATTERN *.hpp PATTERN games EXCLUDE PATTERN starters EXCLUDE)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gamekeeper)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gamekeeper RENAME copyright)
install(EXPORT Gamekeeper NAMESPACE gamekeeper:: FILE GamekeeperTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(GamekeeperConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/GamekeeperConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/GamekeeperConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gamekeeper)
set(CPACK_PACKAGE_CONTACT "The Gamekeeper maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Multiplayer game server with the AI built in")
set(CPACK_PACKAGE_DESCRIPTION "The gamekeeper program, and its C++ libraries and headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a program that links the libraries needs these.
file(STRINGS docker/packages.txt development REGEX "^build +.*-dev$")
list(TRANSFORM development REPLACE "^build +" "")
list(JOIN development ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
