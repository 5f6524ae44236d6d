spotlit_sources(
  candidate.cpp diagnosis.cpp drift.cpp named_faults.cpp scope.cpp search.cpp wrong_switches.cpp)
