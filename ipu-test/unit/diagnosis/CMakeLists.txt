add_colossus_executable(diagnose-card EXCLUDE_FROM_ALL DiagnoseCard.cpp
  LINK_LIBS IPUAnalysis IPULocal)
add_dependencies(unit-tests diagnose-card)
