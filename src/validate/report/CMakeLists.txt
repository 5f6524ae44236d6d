spotlit_sources(heat_map.cpp html.cpp html_pictures.cpp json.cpp junit.cpp text.cpp wording.cpp)
