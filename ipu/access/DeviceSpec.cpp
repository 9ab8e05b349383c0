//===-- DeviceSpec.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/DeviceSpec.h"
#include "ipu/arch/Errors.h"
#include "ipu/arch/Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

std::string DeviceSpec::simulatorType(const Architecture &Arch, bool IsModel) {
  return ((IsModel ? "IpuModel" : "Sim") + Arch.Name.substr(strlen("ipu")))
      .str();
}

std::vector<DeviceSpec> DeviceSpec::numbered() {
  std::vector<DeviceSpec> Specs;
  for (const Architecture &Arch : reverse(Architecture::all()))
    Specs.push_back({utostr(Specs.size()), &Arch, 1, Arch.TilesPerIPU});
  return Specs;
}

DeviceSpec DeviceSpec::defaultFor(const Architecture &Arch, unsigned Tiles) {
  unsigned IPUs = divideCeil(Tiles, Arch.TilesPerIPU);
  Tiles = std::min(Tiles, Arch.TilesPerIPU);
  std::string Options = IPUs > 1 ? ":ipus=" + utostr(IPUs) + "," : ":";
  return {simulatorType(Arch) + Options + "tiles=" + utostr(Tiles), &Arch, IPUs,
          Tiles};
}

static Error parseOption(StringRef Option, DeviceSpec &Spec) {
  auto [Key, Value] = Option.split('=');
  bool IsIPUs = Key.trim().equals_insensitive("ipus");
  if (!IsIPUs && !Key.trim().equals_insensitive("tiles"))
    return makeError("unknown device option '{0}': use ipus=N or tiles=N",
                     Option);
  unsigned Limit = IsIPUs ? MaxIPUs : Spec.Arch->TilesPerIPU;
  unsigned &Count = IsIPUs ? Spec.IPUs : Spec.TilesPerIPU;
  if (Value.trim().getAsInteger(10, Count) || Count == 0 || Count > Limit)
    return makeError("'{0}' is out of range: {1} must be from 1 to {2}", Option,
                     IsIPUs ? "ipus" : "tiles", Limit);
  return Error::success();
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

  auto [Type, Options] = Text.split(':');
  DeviceSpec Spec;
  for (const Architecture &Arch : Architecture::all())
    for (bool IsModel : {false, true})
      if (Type.equals_insensitive(simulatorType(Arch, IsModel))) {
        Spec.Arch = &Arch;
        Spec.IsModel = IsModel;
      }
  if (!Spec.Arch) {
    std::string Lower = Type.lower();
    bool Planned = is_contained({"offlineipu", "hw", "cpu"}, Lower);
    return makeError(Planned ? "the device type '{0}' is not built yet: {1}"
                             : "unknown device '{0}': {1}",
                     Type,
                     "use a device number, or Sim21, Sim2, Sim1, IpuModel21, "
                     "IpuModel2 or IpuModel1 with an optional :ipus=N,tiles=N");
  }
  Spec.Name = simulatorType(*Spec.Arch, Spec.IsModel);
  if (Text.contains(':')) {
    for (StringRef Option : split(Options, ','))
      if (Error E = parseOption(Option, Spec))
        return E;
    Spec.Name += ":" + Options.lower();
  }
  return Spec;
}

Error DeviceSpec::checkRuns(const Architecture &Program) const {
  if (Arch->canRun(Program))
    return Error::success();
  std::vector<DeviceSpec> Specs = numbered();
  auto Fitting =
      find_if(Specs, [&](const DeviceSpec &S) { return S.Arch == &Program; });
  return makeError("the program is built for {0}, and device {1} is an {2}: "
                   "use device {3} or {4}",
                   Program.Name, Name, Arch->Name, Fitting->Name,
                   simulatorType(Program, IsModel));
}
