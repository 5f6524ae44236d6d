# Defines spotlit::spotlit. It is a static library, so its own dependencies must be found too.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(PNG)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/spotlit-targets.cmake)
