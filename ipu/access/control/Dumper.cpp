//===-- Dumper.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/Dumper.h"
#include "ipu/access/control/TileControl.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

static std::vector<RegisterId> listRegisters(const DeviceSpec &Spec,
                                             unsigned Context,
                                             ArrayRef<RegisterId::File> Files) {
  std::vector<RegisterId> Registers;
  for (RegisterId::File File : Files)
    for (uint16_t Index = 0; Index != RegisterIndices; ++Index)
      if (!errorToBool(
              Spec.checkRegister(Context, {File, Index}, /*Writing=*/false)))
        Registers.push_back({File, Index});
  return Registers;
}

Dumper::Dumper(const DeviceSpec &Spec) {
  OfTile = listRegisters(Spec, SupervisorContext,
                         {RegisterId::Debug, RegisterId::Weight});
  OfSupervisor = listRegisters(Spec, SupervisorContext,
                               {RegisterId::Main, RegisterId::Aux,
                                RegisterId::Control, RegisterId::Loop});
  OfWorker = listRegisters(Spec, SupervisorContext + 1,
                           {RegisterId::Control, RegisterId::Loop});
}

void Dumper::add(TileState State) {
  Result.Tiles.emplace_back().Status.State = State;
}

void Dumper::read(TileControl &Tile, TileDump &Into) {
  auto ReadAll = [&](unsigned Context, ArrayRef<RegisterId> Registers) {
    for (RegisterId Reg : Registers)
      Into.Registers.emplace_back(getRegisterKey(Context, Reg),
                                  Tile.registers().read(Context, Reg));
  };
  auto ReadFile = [&](unsigned Context, RegisterId::File File, unsigned Count) {
    for (auto [Index, Value] :
         enumerate(Tile.link().Debug.readFile(Context, File, Count)))
      Into.Registers.emplace_back(
          getRegisterKey(Context, {File, uint16_t(Index)}), Value);
  };
  // In the order of a debugger's list, since $DBG_IEXEC shows the last read.
  ReadAll(SupervisorContext, OfSupervisor);
  ReadAll(SupervisorContext, OfTile);
  const Architecture &Arch = Tile.link().Arch;
  for (auto [Context, Status] : enumerate(Into.Status.Contexts)) {
    if (Context == SupervisorContext || !Status.Live)
      continue;
    ReadAll(Context, OfWorker);
    ReadFile(Context, RegisterId::Main, RegistersPerFile);
    ReadFile(Context, RegisterId::Aux, RegistersPerFile);
    ReadFile(Context, RegisterId::Accumulator, Arch.NumAccumulators);
  }
  sort(Into.Registers);

  for (unsigned Index = 0; Index != Arch.memorySize() / DumpPageSize; ++Index) {
    std::vector<uint8_t> Bytes = Tile.breaks().readMemory(
        Arch.MemoryBase + Index * DumpPageSize, DumpPageSize);
    StringRef Page = toStringRef(Bytes);
    // Neighbours are mostly alike, and comparing is quicker than hashing.
    if (!LastPages.empty() && Result.page(LastPages[Index]) == Page) {
      Into.Pages.push_back(LastPages[Index]);
      continue;
    }
    auto [Number, IsNew] = Numbers.insert(Page);
    if (IsNew)
      Result.Pages += Page;
    Into.Pages.push_back(Number);
  }
  LastPages = Into.Pages;
}

void Dumper::add(TileControl &Tile) {
  TileDump New;
  TileState State = Tile.state();
  Tile.whileHeld([&](const TileStatus &Status) {
    New.Status = Status;
    read(Tile, New);
  });
  // One tile that does not answer is no reason to lose the others.
  if (Error E = Tile.link().Debug.takeError()) {
    add(State);
    Result.Tiles.back().Failure = toString(std::move(E));
    return;
  }
  Result.Tiles.push_back(std::move(New));
}
