add_subdirectory(../bounds ../bounds)
find_package(nlohmann_json REQUIRED)
target_link_libraries(spotlit PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
spotlit_embed(spotlit report/report.css report/report.js report/viewer.html suite.yaml)

spotlit_sources(
  compare.cpp explain.cpp filtering.cpp judge.cpp suite.cpp survey.cpp tally.cpp words.cpp)
add_subdirectory(fitting)
add_subdirectory(diagnosis)
add_subdirectory(report)
