add_colossus_library(IPUSim
  Barriers.cpp
  Code.cpp
  ControlRegisters.cpp
  DebugInterface.cpp
  Exchange.cpp
  Memory.cpp
  Recorder.cpp
  Schedule.cpp
  Simulator.cpp
  Tile.cpp
  isa/Accumulate.cpp
  isa/Control.cpp
  isa/FloatUnit.cpp
  isa/Half.cpp
  isa/Integer.cpp
  isa/LoadStore.cpp
  isa/Matrix.cpp
  isa/Random.cpp
  isa/Send.cpp
  isa/Single.cpp
  LINK_LIBS IPUArch IPUImage)

# A fused multiply-add would make results depend on the host.
target_compile_options(IPUSim PRIVATE -ffp-contract=off -fno-math-errno)
