spotlit_sources(check.cpp cores.cpp geometry.cpp image.cpp parallel.cpp resolve.cpp zone.cpp)
