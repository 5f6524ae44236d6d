find_package(CLI11 REQUIRED)

add_executable(spotlit_cli)
spotlit_target(spotlit_cli)
set_target_properties(spotlit_cli PROPERTIES OUTPUT_NAME spotlit)

# Each command is one file that registers itself.
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
spotlit_add_folder(spotlit_cli ${sources})
target_include_directories(spotlit_cli PRIVATE ..)
target_compile_definitions(spotlit_cli PRIVATE SPOTLIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(spotlit_cli PRIVATE spotlit CLI11::CLI11)

# On a small image, loading shared libraries takes longer than the work. Each one linked in here
# is then unused, and so dropped. Sanitizers need the shared C++ library.
option(SPOTLIT_STATIC_RUNTIME "Link the C++, fmt, YAML and PNG libraries into the command" ON)
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" SPOTLIT_HAS_STATIC_LIBSTDCXX)
if(SPOTLIT_STATIC_RUNTIME AND SPOTLIT_HAS_STATIC_LIBSTDCXX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_sources(spotlit_cli PRIVATE static/fmt.cpp)
  # Mesa brings its own C++ library, and must not bind to parts of this one.
  target_link_options(spotlit_cli PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections,--exclude-libs,ALL)
  foreach(name yaml png z)
    find_library(SPOTLIT_STATIC_${name} lib${name}.a HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    if(SPOTLIT_STATIC_${name})
      target_link_libraries(spotlit_cli PRIVATE ${SPOTLIT_STATIC_${name}})
    endif()
  endforeach()
endif()
target_link_libraries(spotlit_cli PRIVATE fmt::fmt)
