//===-- Programs.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The targets that take a program, or something to ask of one.

#include "Fuzz.h"
#include "ipu-test/unit/image/Executable.h"
#include "ipu/access/ChipRun.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/analysis/stepping/CodePlaces.h"
#include "ipu/analysis/report/Maps.h"
#include "ipu/analysis/profile/Profile.h"
#include "ipu/analysis/values/QuickEvaluator.h"
#include "ipu/analysis/report/StackTree.h"
#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/arch/Registers.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::fuzz;
using namespace llvm;

DeviceSpec fuzz::getQuickSpec(StringRef Name) {
  DeviceSpec Spec = cantFail(DeviceSpec::parse(Name));
  Spec.Threads = 1;
  Spec.EpochCycles = 256;
  return Spec;
}

void fuzz::runBriefly(Device &Dev, unsigned Epochs) {
  struct Run : ChipRun {
    Run(Device &Dev, unsigned Epochs) : ChipRun(Dev), Epochs(Epochs) {}
    TileSet takeStops() override { return Dev.takeEvents().Stopped; }
    bool cancelled() override { return --Epochs == 0; }
    unsigned Epochs;
  };
  consumeError(Run(Dev, Epochs).run(Dev.tiles()).takeError());
}

void fuzz::reportOn(Device &Dev, const TileSet &Tiles) {
  UnwinderCache Unwinders;
  auto Monitor = [](unsigned) { return Error::success(); };
  auto Show = [](const auto &Report) {
    if (Report) {
      Report->print(nulls(), /*InFull=*/false);
      nulls() << json::Value(Report->toJSON());
    }
  };
  Show(attempt(diagnose(Dev, Unwinders, {Tiles}, Monitor)));
  Show(attempt(Profile::gather(Dev, Unwinders, Tiles, Monitor)));
  Show(std::optional(TileMap(Dev, Tiles)));
  if (auto Checks = attempt(CheckReport::gather(Dev, Unwinders, Tiles)))
    Checks->printFindings(nulls());
  attempt(groupTiles(Dev, Tiles));
  if (auto Stacks =
          attempt(groupStacks(Dev, Unwinders, Tiles, AllContexts, Monitor)))
    printStackTree(Stacks->Groups, /*Whole=*/false, nulls());
  if (auto Maps = attempt(MemoryMap::survey(Dev, Tiles))) {
    for (const MemoryMap &Map : *Maps) {
      Map.print(nulls());
      nulls() << json::Value(Map.toJSON());
    }
  }
}

static void evaluateIn(const Scope &Where, StringRef Source, Device &Dev,
                       VariableIndex &Variables) {
  if (std::optional<QuickExpression> E = QuickExpression::parse(Source)) {
    attempt(evaluate(*E, Dev, Where, Variables));
    attempt(locate(*E, Dev, Where, Variables));
  }
}

static std::unique_ptr<Device> start(StringRef Name,
                                     std::shared_ptr<const Image> Program) {
  std::unique_ptr<Device> Dev = cantFail(Device::open(getQuickSpec(Name)));
  cantFail(Dev->load(Dev->tiles(), std::move(Program), {"a"}));
  return Dev;
}

static void checkAll(Device &Dev) {
  cantFail(Dev.simulation()->changeChecks(
      Dev.tiles(), {AllChecks, /*Disable=*/0, /*Stops=*/false}));
}

void fuzz::fuzzExecutable(StringRef Input) {
  std::optional<std::shared_ptr<const Image>> Parsed =
      attempt(test::parseImage(Input));
  if (!Parsed)
    return;
  const Image &Program = **Parsed;
  std::unique_ptr<Device> Dev = start(
      DeviceSpec::simulatorType(Program.getArchitecture()) + ":tiles=1",
      *Parsed);
  checkAll(*Dev);
  runBriefly(*Dev, 2);
  reportOn(*Dev, 0);
  findLoops(Program);
  attempt(TileArray::find(*Dev, 0, "grid", "a.npy"));

  Unwinder Stacks(Program);
  VariableIndex Variables(Program);
  for (StringRef Place : {"main", "inner", "program.c:20"})
    findPlaces(Program, Variables.getDWARF(), Place);
  DeviceContextReader Context(*Dev, 0, SupervisorContext);
  std::vector<uint32_t> Functions = Stacks.getSymbolizer().getFunctions();
  Functions.resize(std::min<size_t>(Functions.size(), 4));
  Functions.push_back(Program.getEntry());
  for (uint32_t Function : Functions) {
    uint32_t PC = Function + 24;
    findBreakPlace(Program, PC);
    findLoopAround(Program, PC);
    getBacktrace(Stacks, PC, Context);
    Stacks.findResultAddress(PC, Context);
    Variables.find("count", PC, 0);
    for (StringRef Source : {"grid", "state.rows[1].count > depth",
                             "*state.next->weights", "local[1] == Second"})
      evaluateIn({0, SupervisorContext, Frame::innermost(PC)}, Source, *Dev,
                 Variables);
  }
}

void fuzz::fuzzExpression(StringRef Input) {
  static const std::unique_ptr<Device> Dev = [] {
    std::unique_ptr<Device> New = start("Sim21:tiles=1", getProgram());
    runBriefly(*New, 1000);
    return New;
  }();
  static const TileStatus Status = cantFail(Dev->status(0))[0];
  static const Unwinder Stacks(*getProgram());
  // It remembers every name that it has been asked for.
  static std::optional<VariableIndex> Variables;
  if (static unsigned Uses; Uses++ % 4096 == 0)
    Variables.emplace(*getProgram());

  ScopeSearch Search{findNames(Input), ""};
  if (auto Where =
          attempt(Search.find(*Dev, 0, Status, AllContexts, Stacks, *Variables)))
    evaluateIn(*Where, Input, *Dev, *Variables);
}

/// A byte chooses the device, whether workers run the words that follow, and
/// whether the checkers watch.
void fuzz::fuzzSimulator(StringRef Input) {
  uint8_t Choice = takeByte(Input);
  const Architecture &Arch = Architecture::all()[Choice / 4 % 3];
  bool IsModel = Choice & 1, OnWorkers = Choice & 2;
  Input = Input.substr(3);

  constexpr uint32_t Base = test::Executable::Base;
  std::vector<uint32_t> Words;
  auto Add = [&](Opcode Op, ArrayRef<uint32_t> Operands) {
    Words.push_back(encode(Op, Operands));
  };
  if (OnWorkers) {
    Add(Opcode::SETZI_mz, {0, Base + 4 * 6});
    Add(Opcode::SETZI_mz, {1, Arch.InterleavedBase});
    Add(Opcode::RUNALL_mmz, {0, 1, 2});
    Add(Opcode::SYNC_z, {uint32_t(SyncZone::LOCAL)});
    Add(Opcode::SYNC_z, {uint32_t(SyncZone::INTERNAL)});
    Add(Opcode::TRAP_z, {0});
  }
  // Most loads and stores would otherwise fault at once.
  for (uint32_t M = 4; M != NumWritableMain; ++M)
    Add(Opcode::SETZI_mz, {M, Arch.InterleavedBase + (M - 7) * 0x2008});
  for (; Input.size() >= 4; Input = Input.drop_front(4))
    Words.push_back(support::endian::read32le(Input.data()));

  test::Executable File(Words);
  File.Header.e_flags = Arch.ELFFlags;
  std::unique_ptr<Device> Dev =
      start(DeviceSpec::simulatorType(Arch, IsModel) + ":tiles=2",
            cantFail(test::parseImage(File.bytes())));
  if (Choice & 128)
    checkAll(*Dev);
  runBriefly(*Dev, 4);
  UnwinderCache Unwinders;
  attempt(diagnose(*Dev, Unwinders, {Dev->tiles()},
                   [](unsigned) { return Error::success(); }));
}
