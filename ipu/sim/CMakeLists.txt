add_ipu_messages(IPUMeetingMessages exchange/Meeting.proto)

add_ipu_library(IPUSim
  check/Bits.cpp
  check/Calls.cpp
  check/CheckAccesses.cpp
  check/CheckBounds.cpp
  check/CheckCalls.cpp
  check/CheckReadAhead.cpp
  check/CheckValues.cpp
  check/CheckVertex.cpp
  check/CheckedCode.cpp
  check/Checker.cpp
  check/Checks.cpp
  check/Definedness.cpp
  check/Heap.cpp
  check/NaNs.cpp
  check/Operations.cpp
  check/PendingReads.cpp
  check/ProgramMap.cpp
  check/Provenance.cpp
  check/Races.cpp
  check/Vertices.cpp
  core/AccessLog.cpp
  core/Burst.cpp
  core/Code.cpp
  core/ControlRegisters.cpp
  core/InstructionCounter.cpp
  core/Memory.cpp
  core/PagePool.cpp
  core/Recorder.cpp
  core/RunAhead.cpp
  core/Schedule.cpp
  core/Tile.cpp
  debug/Breaks.cpp
  debug/Calls.cpp
  debug/DebugInterface.cpp
  debug/Watches.cpp
  exchange/Barriers.cpp
  exchange/Exchange.cpp
  exchange/ForeignLogs.cpp
  exchange/Pairs.cpp
  exchange/SendLog.cpp
  exchange/SenderOrder.cpp
  exchange/Sync.cpp
  exchange/Transfers.cpp
  guard/GuardMap.cpp
  guard/Guards.cpp
  guard/Patterns.cpp
  history/Budget.cpp
  history/DeviceHistory.cpp
  history/Edits.cpp
  history/Journal.cpp
  history/Profiles.cpp
  history/Replay.cpp
  history/Rewind.cpp
  history/SharedHistory.cpp
  history/Snapshots.cpp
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
  isa/Weights.cpp
  jit/Dispatcher.cpp
  jit/FormRegions.cpp
  jit/Region.cpp
  jit/Trace.cpp
  jit/Translator.cpp
  pod/Advance.cpp
  pod/Divergences.cpp
  pod/HostPipes.cpp
  pod/Meeting.cpp
  pod/Round.cpp
  pod/Simulator.cpp
  pod/Warnings.cpp

  LINK_LIBS IPUAccess IPUMeetingMessages)

# A sanitizer's checks keep some loops from being unrolled as they ask.
if(COLOSSUS_SANITIZE)
  file(GLOB definitions isa/*.cpp)
  set_source_files_properties(${definitions} PROPERTIES
    COMPILE_OPTIONS -Wno-pass-failed)
endif()
