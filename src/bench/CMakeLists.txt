find_package(nlohmann_json REQUIRED)
target_link_libraries(spotlit PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

spotlit_sources(
  bench.cpp chart.cpp json.cpp labels.cpp layer_workloads.cpp same_picture.cpp sprite_workloads.cpp
  table.cpp timing.cpp workloads.cpp)
