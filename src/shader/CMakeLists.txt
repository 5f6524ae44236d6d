spotlit_sources(
  pipeline.cpp shader.cpp validate_shader.cpp
  read/effect_file.cpp read/inputs.cpp read/plain.cpp read/read.cpp
  bind/binding.cpp bind/canvas.cpp bind/carriers.cpp bind/job.cpp bind/keys.cpp bind/parameters.cpp
  bind/recognize.cpp bind/variant.cpp
  draw/undefined.cpp
  judge/examiner.cpp judge/in_scene.cpp judge/notes.cpp judge/readings.cpp
  sweep/amendments.cpp sweep/literals.cpp sweep/model.cpp sweep/sprites.cpp sweep/suite.cpp
  sweep/summary.cpp sweep/sweep.cpp sweep/trial.cpp
  identify/constant_search.cpp identify/forms.cpp identify/gain_map.cpp identify/identify.cpp
  identify/plausible.cpp identify/probes.cpp identify/spelled_light.cpp)
if(SPOTLIT_GL)
  spotlit_sources(draw/gl_painter.cpp draw/report_target.cpp draw/user_program.cpp)
else()
  spotlit_sources(draw/without_gl.cpp)
endif()
