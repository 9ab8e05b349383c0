//===-- DiagnoseCard.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// diagnose-card PROGRAM TILES
//
// For the tests in ipu-test/diagnose. It runs a program on a stand-in for a
// card, of which the diagnosis sees nothing but the TDI.

#include "ipu/access/ChipRun.h"
#include "ipu/access/card/CardDevice.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/sim/pod/Simulator.h"

using namespace ipu;
using namespace llvm;

namespace {
/// A card runs by itself, so time passes whenever it is looked at.
struct RunningPort : Port {
  explicit RunningPort(Simulator &Chip) : Chip(Chip) {}
  uint32_t read(uint32_t Offset) override {
    Chip.beginEpoch(2000);
    while (!Chip.advance().empty())
      ;
    return Chip.getPort(0).read(Offset);
  }
  void write(uint32_t Offset, uint32_t Value) override {
    Chip.getPort(0).write(Offset, Value);
  }
  Simulator &Chip;
};

struct BoundedRun : ChipRun {
  explicit BoundedRun(Device &Dev) : ChipRun(Dev) {}
  TileSet takeStops() override { return Dev.takeEvents().Stopped; }
  bool cancelled() override { return ++Polls == 200; }
  unsigned Polls = 0;
};
} // namespace

int main(int Argc, char **Argv) {
  ExitOnError Check("diagnose-card: ");
  if (Argc != 3)
    Check(createStringError("usage: diagnose-card PROGRAM TILES"));
  auto Program = Check(
      Image::create(Check(errorOrToExpected(MemoryBuffer::getFile(Argv[1])))));
  DeviceSpec Spec =
      Check(DeviceSpec::parse("Hw:tiles=" + std::string(Argv[2])));
  Spec.Arch = &Program->getArchitecture();
  auto Chip = Check(Simulator::create({Spec.Arch, 1, Spec.TilesPerIPU, 1}));
  for (unsigned Tile = 0; Tile != Spec.TilesPerIPU; ++Tile)
    Check(Chip->load(Tile, Program));

  std::vector<std::unique_ptr<Port>> Ports;
  Ports.push_back(std::make_unique<RunningPort>(*Chip));
  CardDevice Card(Spec, std::move(Ports));
  Check(Card.adopt(Card.tiles(), Program));
  Check(BoundedRun(Card).run(Card.tiles()));
  UnwinderCache Unwinders;
  Check(diagnose(Card, Unwinders, {Card.tiles()}, [](unsigned) {
    return Error::success();
  })).print(outs());
}
