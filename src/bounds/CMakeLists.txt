spotlit_sources(
  blend.cpp box_index.cpp byte_bounds.cpp evaluator.cpp faults.cpp gain.cpp layer.cpp model.cpp
  outline.cpp sampler.cpp)
