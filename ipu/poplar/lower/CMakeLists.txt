# One vertex, and what a graph's have in common with it.
add_ipu_library(IPULower
  Constraints.cpp
  Linking.cpp
  Placement.cpp
  VertexProgram.cpp
  VertexState.cpp

  LINK_LIBS IPUCodelets)

add_ipu_messages(IPUStoredMessages CompiledGraph.proto)
add_poplar_library(IPUGraphLower
  Allocation.cpp
  Compile.cpp
  ComputeSets.cpp
  Control.cpp
  Describer.cpp
  EngineOptions.cpp
  GraphImage.cpp
  Leaves.cpp
  Mover.cpp
  Plan.cpp
  Schedule.cpp
  TileTables.cpp

  LINK_LIBS IPUGraph IPUImage IPULower IPUStoredMessages)
