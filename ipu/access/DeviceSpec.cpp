//===-- DeviceSpec.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/DeviceSpec.h"
#include "ipu/access/CardFiles.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Registers.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace ipu;
using namespace llvm;

static constexpr unsigned LongestWait = 24 * 60 * 60;

std::string DeviceSpec::simulatorType(const Architecture &Arch, bool IsModel) {
  return ((IsModel ? "IpuModel" : "Sim") + Arch.Name.substr(strlen("ipu")))
      .str();
}

std::string DeviceSpec::type() const {
  switch (Kind) {
  case DeviceKind::Simulator:
    return simulatorType(*Arch, IsModel);
  case DeviceKind::Offline:
    return "OfflineIpu";
  case DeviceKind::Card:
    return "Hw";
  case DeviceKind::Cpu:
    return "Cpu";
  }
  llvm_unreachable("unknown kind of device");
}

std::vector<DeviceSpec> DeviceSpec::numbered() {
  std::vector<DeviceSpec> Specs;
  auto Add = [&](const Architecture &Arch) -> DeviceSpec & {
    Specs.push_back({utostr(Specs.size()), &Arch, 1, Arch.TilesPerIPU});
    return Specs.back();
  };
  for (const CardFile &Card : CardFile::findAll()) {
    DeviceSpec &Spec = Add(*Card.Arch);
    Spec.Kind = DeviceKind::Card;
    Spec.CardAddress = Card.Address;
  }
  for (const Architecture &Arch : reverse(Architecture::all()))
    Add(Arch);
  return Specs;
}

DeviceSpec DeviceSpec::defaultFor(const Architecture &Arch, unsigned Tiles) {
  unsigned IPUs = divideCeil(Tiles, Arch.TilesPerIPU);
  Tiles = std::min(Tiles, Arch.TilesPerIPU);
  std::string Options = IPUs > 1 ? ":ipus=" + utostr(IPUs) + "," : ":";
  return {simulatorType(Arch) + Options + "tiles=" + utostr(Tiles), &Arch, IPUs,
          Tiles};
}

/// Each type, with its defaults.
static std::vector<DeviceSpec> getTypes() {
  std::vector<DeviceSpec> Types;
  for (bool IsModel : {false, true}) {
    for (const Architecture &Arch : reverse(Architecture::all())) {
      Types.push_back({"", &Arch});
      Types.back().IsModel = IsModel;
    }
  }
  const Architecture &Newest = Architecture::all().back();
  for (auto Kind : {DeviceKind::Offline, DeviceKind::Card, DeviceKind::Cpu}) {
    Types.push_back({"", &Newest});
    Types.back().Kind = Kind;
    if (Kind == DeviceKind::Card)
      Types.back().TilesPerIPU = Newest.TilesPerIPU;
  }
  for (DeviceSpec &Type : Types)
    Type.Name = Type.type();
  return Types;
}

static Expected<JitMode> parseJitMode(StringRef Text) {
  if (auto Mode = StringSwitch<std::optional<JitMode>>(Text)
                      .CaseLower("on", JitMode::On)
                      .CaseLower("off", JitMode::Off)
                      .CaseLower("eager", JitMode::Eager)
                      .Default(std::nullopt))
    return *Mode;
  return makeError("jit must be on, off or eager, not '{0}'", printable(Text));
}

static Error parseOption(StringRef Option, DeviceSpec &Spec) {
  std::string Key = Option.split('=').first.trim().lower();
  StringRef Value = Option.split('=').second.trim();
  auto Read = [&](unsigned &Number, unsigned Least, unsigned Most) -> Error {
    if (Value.getAsInteger(10, Number) || Number < Least || Number > Most)
      return makeError("'{0}' is out of range: {1} must be from {2} to {3}",
                       printable(Option), Key, Least, Most);
    return Error::success();
  };
  bool IsCard = Spec.Kind == DeviceKind::Card;
  bool IsOffline = Spec.Kind == DeviceKind::Offline;
  if (Key == "ipus")
    return Read(Spec.IPUs, 1, MaxIPUs);
  if (Key == "tiles")
    return Read(Spec.TilesPerIPU, 1, Spec.Arch->TilesPerIPU);
  if (Key == "wait" && IsCard)
    return Read(Spec.WaitSeconds, 0, LongestWait);
  if (Key == "arch" && IsOffline) {
    if ((Spec.Arch = Architecture::fromName(Value)))
      return Error::success();
    return makeError("unknown architecture '{0}': use ipu21, ipu2 or ipu1",
                     printable(Value));
  }
  bool IsSimulator = Spec.Kind == DeviceKind::Simulator;
  if (Key == "jit" && IsSimulator)
    return parseJitMode(Value).moveInto(Spec.Jit);
  return makeError("unknown device option '{0}': use ipus=N{1}",
                   printable(Option),
                   IsCard        ? ", tiles=N or wait=SECONDS"
                   : IsOffline   ? ", tiles=N or arch=NAME"
                   : IsSimulator ? ", tiles=N or jit=off"
                                 : " or tiles=N");
}

Expected<DeviceSpec> DeviceSpec::parse(StringRef Text) {
  Text = Text.trim();
  if (!Text.empty() && all_of(Text, isDigit)) {
    std::vector<DeviceSpec> Specs = numbered();
    unsigned Number;
    if (Text.getAsInteger(10, Number) || Number >= Specs.size())
      return makeError("there is no device {0}: the devices are 0 to {1}", Text,
                       Specs.size() - 1);
    return Specs[Number];
  }

  StringRef Type = Text.split(':').first, Options = Text.split(':').second;
  std::vector<DeviceSpec> Types = getTypes();
  auto Spec = find_if(
      Types, [&](DeviceSpec &S) { return Type.equals_insensitive(S.Name); });
  if (Spec == Types.end())
    return makeError(
        "unknown device '{0}': use a device number, or a type with an optional "
        ":ipus=N,tiles=N; the types are {1}",
        printable(Type),
        join(map_range(Types, [](DeviceSpec &S) { return S.Name; }), ", "));
  if (!Text.contains(':'))
    return *Spec;

  // The architecture limits the tiles, wherever it is written.
  SmallVector<StringRef> List(split(Options, ','));
  std::partition(List.begin(), List.end(), [](StringRef Option) {
    return Option.ltrim().starts_with_insensitive("arch");
  });
  for (StringRef Option : List)
    if (Error E = parseOption(Option, *Spec))
      return E;
  Spec->Name += ":" + Options.lower();
  return *Spec;
}

Error DeviceSpec::checkRuns(const Architecture &Program) const {
  if (Arch->canRun(Program))
    return Error::success();
  std::string Advice = simulatorType(Program, IsModel);
  if (Kind == DeviceKind::Offline)
    Advice = type() + ":arch=" + Program.Name.str();
  // This machine's numbers say nothing of a server's.
  else if (Server.empty())
    for (const DeviceSpec &S : numbered())
      if (S.Kind == DeviceKind::Simulator && S.Arch == &Program)
        Advice = S.Name + " or " + Advice;
  return makeError(
      "the program is built for {0}, and device {1} is an {2}: use device {3}",
      Program.Name, Name, Arch->Name, Advice);
}

static Error refuseToLoad(const DeviceSpec &Spec) {
  return makeError(
      "device {0} is a card, on which nothing is loaded from here: "
      "start the program with its own host, and attach to it; or "
      "use {1}",
      Spec.Name, DeviceSpec::simulatorType(*Spec.Arch));
}

Error DeviceSpec::checkLoads(const TileSet &Tiles,
                             const Architecture &Program) const {
  if (Error E = checkChanges())
    return E;
  if (Kind == DeviceKind::Card && !Tiles.empty())
    return refuseToLoad(*this);
  if (Error E = checkRuns(Program))
    return E;
  return checkHas(Tiles);
}

Error DeviceSpec::checkChanges() const {
  if (Core.empty())
    return Error::success();
  return makeError("{0} is a core file, which can be read, but not changed or "
                   "run: to leave it, use 'platform disconnect'",
                   Core);
}

Error DeviceSpec::checkResumes() const {
  if (Kind != DeviceKind::Offline || !Core.empty())
    return checkChanges();
  return makeError(
      "device {0} is offline: it loads and inspects a program, and "
      "cannot run it; use {1}",
      Name, simulatorType(*Arch));
}

Error DeviceSpec::checkStarts() const {
  return Kind == DeviceKind::Card && Core.empty() ? refuseToLoad(*this)
                                                  : checkResumes();
}

Error DeviceSpec::checkHas(const TileSet &Tiles) const {
  TileSet All = TileSet::range(0, tileCount());
  if (TileSet Beyond = Tiles - All; !Beyond.empty())
    return makeError("there is no tile {0}: this device has {1}",
                     Beyond.front(), All.describe());
  return Error::success();
}

Error DeviceSpec::checkMemory(uint64_t Address, uint64_t Size) const {
  if (Arch->contains(Address, Size))
    return Error::success();
  return makeError("{0:x} is outside tile memory ({1})",
                   Arch->contains(Address) ? Arch->MemoryEnd : Address,
                   Arch->describeMemory());
}

Error DeviceSpec::checkRegister(unsigned Context, RegisterId Reg,
                                bool Writing) const {
  if (Context >= NumContexts)
    return makeError("there is no context {0}", Context);
  bool IsSupervisor = Context == SupervisorContext;
  StringRef Name;
  bool Writable = false;
  if (Reg.In == RegisterId::Main || Reg.In == RegisterId::Aux) {
    bool IsMain = Reg.In == RegisterId::Main;
    if (Reg.Index < RegistersPerFile && (IsMain || !IsSupervisor)) {
      const GeneralRegister &R = getGeneralRegisters(
          IsMain ? RegisterFile::Main : RegisterFile::Aux)[Reg.Index];
      Name = R.Name;
      Writable = R.Writable;
    }
  } else if (Reg.In == RegisterId::Loop) {
    Name = Reg.Index < RegisterId::NumLoopIndices ? "iteration" : "";
    Writable = Reg.Index == RegisterId::Position;
  } else if (Reg.In == RegisterId::Accumulator) {
    Name = Reg.Index < Arch->NumAccumulators && !IsSupervisor ? "AACC" : "";
    Writable = true;
  } else if (Reg.In == RegisterId::Weight) {
    if (Kind == DeviceKind::Card)
      return makeError("no instruction reads the weight registers, so they "
                       "need a simulated device");
    Name = Reg.Index < 2 * Arch->NumWeights ? "CWEI" : "";
  } else if (const ControlRegister *R = findControlRegister(
                 *Arch,
                 Reg.In == RegisterId::Debug ? RegisterSpace::TDI
                 : IsSupervisor              ? RegisterSpace::Supervisor
                                             : RegisterSpace::Worker,
                 Reg.Index)) {
    Name = R->Name;
    Writable = R->Access != RegisterAccess::ReadOnly ||
               (Reg.In == RegisterId::Control && Reg.Index == scsr::PC);
  }
  if (Name.empty())
    return makeError("the {0} has no such register", getContextName(Context));
  if (Writing && !Writable)
    return makeError("${0} is read-only", Name);
  return Error::success();
}
