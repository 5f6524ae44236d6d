find_package(PNG REQUIRED)
find_library(SPOTLIT_ISAL_LIBRARY isal REQUIRED)
find_library(SPOTLIT_EXIF_LIBRARY exif REQUIRED)
find_path(SPOTLIT_ISAL_INCLUDE isa-l/igzip_lib.h REQUIRED)
find_path(SPOTLIT_EXIF_INCLUDE libexif/exif-data.h REQUIRED)
find_path(SPOTLIT_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
target_link_libraries(spotlit PRIVATE PNG::PNG ${SPOTLIT_ISAL_LIBRARY} ${SPOTLIT_EXIF_LIBRARY})
target_include_directories(spotlit SYSTEM PRIVATE
  ${SPOTLIT_ISAL_INCLUDE} ${SPOTLIT_EXIF_INCLUDE} ${SPOTLIT_STB_INCLUDE})

spotlit_sources(
  file.cpp spelling.cpp
  image/bmp_header.cpp image/image_file.cpp image/jpeg_encoder.cpp image/jpeg_markers.cpp
  image/png_chunks.cpp image/png_decoder.cpp image/png_encoder.cpp image/png_feed.cpp
  image/signatures.cpp image/stb_decoder.cpp
  scene/animation.cpp scene/fields.cpp scene/overrides.cpp scene/printer.cpp scene/reader.cpp
  scene/scene_file.cpp scene/target.cpp scene/textures.cpp scene/value.cpp)

# stb_image_write rounds each coefficient by its sign. Unless GCC may do that without a branch, wrong
# guesses take 40% of the time. The bytes are the same.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE image/jpeg_encoder.cpp TARGET_DIRECTORY spotlit PROPERTY COMPILE_OPTIONS
    -fno-trapping-math --param=max-rtl-if-conversion-unpredictable-cost=200)
endif()
