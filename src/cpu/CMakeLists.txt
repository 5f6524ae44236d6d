find_package(xsimd REQUIRED)

spotlit_sources(
  backend.cpp effect_plan.cpp frame_plan.cpp highlight_bound.cpp isa.cpp jobs.cpp light_culler.cpp
  occlusion.cpp outline.cpp refiner.cpp surface.cpp tile_cut.cpp worker.cpp)

# Optimised in every build type: a function left out of line could be shared with other objects.
# With a sanitizer's checks in them, the kernels would take minutes to optimise fully.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(kernel_optimisation -Og)
else()
  # GCC then takes the tests on a light's parameters out of the loops over its pixels.
  set(kernel_optimisation -O3 $<$<CXX_COMPILER_ID:GNU>:--param=max-unswitch-insns=1000>)
endif()

function(spotlit_kernel isa)
  set(target spotlit_kernel_${isa})
  add_library(${target} OBJECT kernel/kernel.cpp)
  spotlit_target(${target})
  target_include_directories(${target} PRIVATE ${SPOTLIT_ROOT}/include ${SPOTLIT_ROOT}/src)
  target_link_libraries(${target} PRIVATE xsimd)
  target_compile_definitions(${target} PRIVATE SPOTLIT_KERNEL=${isa}_kernel)
  target_compile_options(${target} PRIVATE ${kernel_optimisation} ${ARGN})
  target_sources(spotlit PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  spotlit_kernel(neon)
else()
  spotlit_kernel(sse2)
  spotlit_kernel(avx2 -mavx2 -mfma)
  spotlit_kernel(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mfma)
endif()
