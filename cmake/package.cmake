# What `cmake --install` puts in place, and the .deb that `cpack` makes of it.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/spotlit)

install(TARGETS spotlit EXPORT spotlit-targets)
install(DIRECTORY include/spotlit TYPE INCLUDE)
install(EXPORT spotlit-targets NAMESPACE spotlit:: DESTINATION ${package_dir})
# Before 1.0, a new minor version may change the API.
write_basic_package_version_file(spotlit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/spotlit-config.cmake ${PROJECT_BINARY_DIR}/spotlit-config-version.cmake
        DESTINATION ${package_dir})

if(TARGET spotlit_cli)
  install(TARGETS spotlit_cli)
endif()
install(DIRECTORY schema effects examples golden DESTINATION ${CMAKE_INSTALL_DATADIR}/spotlit)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# The pages link to these as they lie in the source tree.
install(FILES golden/showcase.png DESTINATION ${CMAKE_INSTALL_DOCDIR}/golden)
install(DIRECTORY schema TYPE DOC)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The spotlit project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION
"Draws spotlight and Blinn-Phong sprite lighting on the CPU, judges GPU shaders
and screenshots against the exact picture, and times the CPU against OpenGL.
Holds the spotlit command and the C++ library with its CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see what is loaded at run time. Mesa is more than a recommendation, because
# validation mostly runs in CI images, which are built without recommended packages.
if(SPOTLIT_GL)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
endif()
# The viewer's library, and those that a program needs in order to link ours.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libsdl2-2.0-0, libexif-dev, libfmt-dev, libisal-dev, libpng-dev, libyaml-dev")
include(CPack)
