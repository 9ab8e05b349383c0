//===-- BarrierGoal.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/stepping/Goals.h"
#include "ipu/image/CodeStructure.h"

using namespace ipu;
using namespace llvm;

namespace {

/// Uses the chip's break on `sync`.
class BarrierGoal final : public Goal {
public:
  BarrierGoal(Device &Dev, unsigned Count) : Dev(Dev), Count(Count) {}

  Error start(const TileSet &Tiles) override;
  RunPlan plan(unsigned Tile, RunPlan Free) override;
  Expected<unsigned> review(unsigned Tile, TileStatus &Status) override;
  Error finish() override { return setBreakOnSync(false); }

private:
  Error setBreakOnSync(bool On);
  bool isBarrierAt(unsigned Tile, uint32_t PC) {
    std::optional<Instruction> I = decode(getCodeWord(*Dev.program(Tile), PC));
    return I && I->opcode() == Opcode::SYNC_z &&
           isBarrier(SyncZone(I->Operands[0]));
  }

  Device &Dev;
  const unsigned Count;
  TileSet Armed;
  /// Those that start at a barrier, which they step over first.
  TileSet Leaving;
  std::map<unsigned, unsigned> Reached;
};

} // namespace

Error BarrierGoal::setBreakOnSync(bool On) {
  constexpr RegisterId Control{RegisterId::Debug, tdi::DBG_ECSR};
  Expected<std::vector<uint32_t>> Old =
      Dev.readRegister(Armed, SupervisorContext, Control);
  if (!Old)
    return Old.takeError();
  std::map<uint32_t, TileSet> ByValue;
  for (auto [Tile, Value] : zip(Armed, *Old))
    ByValue[(Value & ~tdi::DBG_ECSR_BOS.mask()) | tdi::DBG_ECSR_BOS.make(On)]
        .insert(Tile);
  for (auto &[Value, Tiles] : ByValue)
    if (Error E = Dev.writeRegister(Tiles, SupervisorContext, Control, Value))
      return E;
  return Error::success();
}

Error BarrierGoal::start(const TileSet &Tiles) {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Tiles);
  if (!Statuses)
    return Statuses.takeError();
  for (auto [Tile, Status] : zip(Tiles, *Statuses)) {
    const ContextStatus &Supervisor = Status.Contexts[SupervisorContext];
    if (Supervisor.State == ContextState::ExceptedDebug &&
        isBarrierAt(Tile, Supervisor.PC))
      Leaving.insert(Tile);
  }
  if (Error E = Dev.spec().checkResumes())
    return E;
  Armed = Tiles;
  return setBreakOnSync(true);
}

RunPlan BarrierGoal::plan(unsigned Tile, RunPlan Free) {
  if (Leaving.contains(Tile)) {
    Free.Step = 1u << SupervisorContext;
    Free.Run &= ~Free.Step;
  }
  return Free;
}

Expected<unsigned> BarrierGoal::review(unsigned Tile, TileStatus &Status) {
  ContextStatus &Supervisor = Status.Contexts[SupervisorContext];
  bool AtSync = Supervisor.Reason == StopReason::Trap &&
                Supervisor.Type == Exception::BOS;
  if (!AtSync && Supervisor.Reason != StopReason::Step)
    return 0;
  Supervisor.Reason = StopReason::None;
  bool Counts =
      AtSync && !Leaving.contains(Tile) && isBarrierAt(Tile, Supervisor.PC);
  Leaving.erase(Tile);
  return Counts && ++Reached[Tile] == Count ? 1u << SupervisorContext : 0;
}

std::unique_ptr<Goal> ipu::makeBarrierGoal(Device &Dev, unsigned Count) {
  return std::make_unique<BarrierGoal>(Dev, Count);
}
