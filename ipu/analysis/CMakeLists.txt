# What can be worked out from a Device and its programs, lowest layer first.
add_subdirectory(tiles)
add_subdirectory(unwind)
add_subdirectory(values)
add_subdirectory(arrays)
add_subdirectory(stepping)
add_subdirectory(origin)
add_subdirectory(diagnosis)
add_subdirectory(profile)
add_subdirectory(report)
add_subdirectory(page)

add_library(IPUAnalysis INTERFACE)
target_link_libraries(IPUAnalysis INTERFACE
  IPUArrays IPUDiagnosis IPUOrigin IPUProfile IPUReport IPUStepping)
