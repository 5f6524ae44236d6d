# Each NAME_fuzzer.cpp is a libFuzzer target, with its seeds in seeds/NAME. An ordinary build runs
# it once on each seed, as a test. To fuzz, with clang:
#
#   CXX=clang++ cmake -B build-fuzz -DSPOTLIT_FUZZ=ON -DCMAKE_BUILD_TYPE=None \
#     -DCMAKE_CXX_FLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
#   cmake --build build-fuzz --target scene_fuzzer
#   mkdir corpus && build-fuzz/scene_fuzzer corpus tests/fuzz/seeds/scene -max_total_time=600
option(SPOTLIT_FUZZ "Link the fuzz targets with libFuzzer" OFF)

add_library(fuzz_replay OBJECT replay.cpp)
spotlit_target(fuzz_replay)
target_link_libraries(fuzz_replay PRIVATE spotlit)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  string(REPLACE _fuzzer.cpp "" name ${source})
  add_executable(${name}_fuzzer ${source})
  spotlit_target(${name}_fuzzer)
  target_include_directories(${name}_fuzzer PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name}_fuzzer PRIVATE spotlit fmt::fmt)
  if(SPOTLIT_FUZZ)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${name}_fuzzer PRIVATE fuzz_replay)
    add_test(NAME ${name}_seeds COMMAND ${name}_fuzzer ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
endforeach()
