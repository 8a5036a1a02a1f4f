# The simulation: one small library per system, each linking only to those above it.

# So that a square root is one instruction.
add_compile_options(-fno-math-errno)

gamekeeper_library(core core PUBLIC fmt::fmt)
# A fused multiply-add rounds differently, so every program that inlines our maths must do without it.
target_compile_options(gamekeeper_core PUBLIC -ffp-contract=off)

gamekeeper_library(grid grid PUBLIC gamekeeper::core)

gamekeeper_library(ai ai PUBLIC gamekeeper::grid)

gamekeeper_library(nav nav PUBLIC gamekeeper::grid)

gamekeeper_library(strategies strategies PUBLIC gamekeeper::ai gamekeeper::nav)

gamekeeper_library(modes modes PUBLIC gamekeeper::core)

gamekeeper_library(rail rail PUBLIC gamekeeper::grid)

gamekeeper_library(road road PUBLIC gamekeeper::core PRIVATE Eigen3::Eigen)
# Vector instructions would add in an order that depends on the processor.
target_compile_definitions(gamekeeper_road PRIVATE EIGEN_DONT_VECTORIZE)

gamekeeper_library(content content PUBLIC gamekeeper::core gamekeeper::grid gamekeeper::road nlohmann_json::nlohmann_json
                   PRIVATE Boost::headers pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)

gamekeeper_library(script script PUBLIC gamekeeper::core PkgConfig::gamekeeper_lua)

gamekeeper_library(rules rules PUBLIC gamekeeper::script gamekeeper::strategies gamekeeper::modes gamekeeper::rail gamekeeper::content)
