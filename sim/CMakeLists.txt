# The simulation: one small library per system, each linking only to those above it.

find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

gamekeeper_library(core core PUBLIC fmt::fmt)
# A fused multiply-add rounds differently, so every program that inlines our maths must do without it.
target_compile_options(gamekeeper_core PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)

gamekeeper_library(grid grid PUBLIC gamekeeper::core)

gamekeeper_library(modes modes PUBLIC gamekeeper::core)

gamekeeper_library(content content PUBLIC gamekeeper::core gamekeeper::grid nlohmann_json::nlohmann_json)

gamekeeper_library(rules rules PUBLIC gamekeeper::modes gamekeeper::content)
