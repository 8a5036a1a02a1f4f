# The simulation: one small library per system, each linking only to those above it.

find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

gamekeeper_library(core core PUBLIC fmt::fmt)
# A fused multiply-add rounds differently, so every program that inlines our maths must do without it.
target_compile_options(gamekeeper_core PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)

gamekeeper_library(grid grid PUBLIC gamekeeper::core)

gamekeeper_library(ai ai PUBLIC gamekeeper::grid)

gamekeeper_library(nav nav PUBLIC gamekeeper::grid)
target_compile_options(gamekeeper_nav PRIVATE -fno-math-errno)

gamekeeper_library(strategies strategies PUBLIC gamekeeper::ai gamekeeper::nav)
target_compile_options(gamekeeper_strategies PRIVATE -fno-math-errno)

gamekeeper_library(modes modes PUBLIC gamekeeper::core)

gamekeeper_library(rail rail PUBLIC gamekeeper::grid)

find_package(Eigen3 3.4 REQUIRED NO_MODULE)
gamekeeper_library(road road PUBLIC gamekeeper::core PRIVATE Eigen3::Eigen)
# Vector instructions would add in an order that depends on the processor.
target_compile_definitions(gamekeeper_road PRIVATE EIGEN_DONT_VECTORIZE)
target_compile_options(gamekeeper_road PRIVATE -fno-math-errno)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
gamekeeper_library(content content PUBLIC gamekeeper::core gamekeeper::grid gamekeeper::road nlohmann_json::nlohmann_json
                   PRIVATE Boost::headers pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)

# The build of Lua that is compiled as C++, so that its errors unwind our frames.
find_path(GAMEKEEPER_LUA_INCLUDE_DIR lua5.4/lua.hpp REQUIRED)
find_library(GAMEKEEPER_LUA_LIBRARY lua5.4-c++ REQUIRED)
gamekeeper_library(script script PUBLIC gamekeeper::core ${GAMEKEEPER_LUA_LIBRARY})
target_include_directories(gamekeeper_script SYSTEM PUBLIC $<BUILD_INTERFACE:${GAMEKEEPER_LUA_INCLUDE_DIR}>)

gamekeeper_library(rules rules PUBLIC gamekeeper::script gamekeeper::strategies gamekeeper::modes gamekeeper::rail gamekeeper::content)
