spotlit_sources(
  evidence.cpp fit.cpp fitter.cpp least_squares.cpp parameters.cpp point_picker.cpp
  starting_points.cpp)
