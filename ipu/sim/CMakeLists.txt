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
  check/Bits.cpp
  check/Calls.cpp
  check/CheckAccesses.cpp
  check/CheckCalls.cpp
  check/CheckValues.cpp
  check/Checker.cpp
  check/Checks.cpp
  check/Definedness.cpp
  check/Findings.cpp
  check/Heap.cpp
  check/NaNs.cpp
  check/Operations.cpp
  check/ProgramMap.cpp
  check/Races.cpp
  guard/GuardMap.cpp
  guard/Guards.cpp
  guard/Patterns.cpp
  history/Edits.cpp
  history/Journal.cpp
  history/Replay.cpp
  history/Snapshots.cpp
  history/Timeline.cpp
  history/Travel.cpp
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
