# Finds the system's libraries, for our build and for a program that uses the installed package.
# gamekeeper_need is REQUIRED or QUIET.

find_package(fmt 9 ${gamekeeper_need})
find_package(nlohmann_json 3.11 ${gamekeeper_need})
find_package(Eigen3 3.4 CONFIG ${gamekeeper_need})
find_package(Boost 1.81 CONFIG ${gamekeeper_need})
find_package(pugixml ${gamekeeper_need})
find_package(ZLIB ${gamekeeper_need})
find_package(zstd CONFIG ${gamekeeper_need})
# The build of Lua that is compiled as C++, so that its errors unwind our frames.
find_package(PkgConfig ${gamekeeper_need})
if(PKG_CONFIG_FOUND)
  pkg_check_modules(gamekeeper_lua ${gamekeeper_need} IMPORTED_TARGET lua5.4-c++)
endif()

if(GAMEKEEPER_SERVER OR NOT DEFINED GAMEKEEPER_SERVER)
  block()
    set(Boost_USE_STATIC_LIBS ON)
    find_package(Boost 1.81 CONFIG ${gamekeeper_need} COMPONENTS json)
  endblock()
  find_package(CLI11 ${gamekeeper_need})
  find_package(spdlog ${gamekeeper_need})
  find_package(Threads ${gamekeeper_need})
endif()
