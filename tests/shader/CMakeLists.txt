if(SPOTLIT_GL)
  spotlit_tests(binding_test.cpp command_test.cpp constants_test.cpp drawing_test.cpp
                fixtures.cpp sweep_test.cpp undefined_test.cpp)
  add_dependencies(shader_tests spotlit_cli)
endif()
