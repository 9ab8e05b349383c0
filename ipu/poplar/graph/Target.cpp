//===-- Target.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Architecture.h"
#include "ipu/arch/Machine.h"
#include "ipu/poplar/graph/Model.h"
#include "ipu/poplar/graph/Numbers.h"
#include <poplar/Target.hpp>

using namespace poplar;
using namespace poplar::core;

std::string poplar::toString(TargetType Kind) {
  static constexpr const char *Names[] = {"IPU", "IPU_MODEL", "CPU"};
  return Names[int(Kind)];
}

static const ipu::Architecture &findArchitecture(llvm::StringRef Name) {
  llvm::StringRef Chip = Name.equals_insensitive("C600")    ? "ipu21"
                         : Name.equals_insensitive("C2")    ? "ipu1"
                         : Name.contains_insensitive("POD") ? "ipu2"
                                                            : Name;
  if (const ipu::Architecture *Arch = ipu::Architecture::fromName(Chip))
    return *Arch;
  fail<invalid_machine_model>(
      "unknown architecture '{0}': use ipu21, ipu2 or ipu1", Name);
}

const ipu::Architecture &core::getArchitecture(const Target &Shape) {
  return findArchitecture(toLLVM(Shape.getTargetArchString()));
}

Target::Target() : Target(TargetType::CPU, "ipu2", 1, 1) {}

Target::Target(TargetType Kind, StringRef Chip, unsigned IPUs,
               unsigned TilesPerIPU)
    : Kind(Kind), ArchName(findArchitecture(toLLVM(Chip)).Name.data()),
      IPUs(IPUs), TilesPerIPU(TilesPerIPU) {
  const ipu::Architecture &Arch = getArchitecture(*this);
  if (IPUs == 0 || IPUs > ipu::MaxIPUs)
    fail<invalid_machine_model>("a device has from 1 to {0} IPUs, not {1}",
                                ipu::MaxIPUs, IPUs);
  if (TilesPerIPU == 0 || TilesPerIPU > Arch.TilesPerIPU)
    fail<invalid_machine_model>("an {0} has from 1 to {1} tiles, not {2}",
                                Arch.Name, Arch.TilesPerIPU, TilesPerIPU);
}

Target Target::createIPUTarget(unsigned IPUs, StringRef System,
                               const OptionFlags &) {
  return {TargetType::IPU, System, IPUs,
          findArchitecture(toLLVM(System)).TilesPerIPU};
}

Target Target::createIPUTarget(unsigned IPUs, unsigned TilesPerIPU,
                               StringRef System, const OptionFlags &) {
  return {TargetType::IPU, System, IPUs, TilesPerIPU};
}

Target Target::createCPUTarget(bool, unsigned IPUs) {
  return Target().createVirtualTarget(IPUs, 1);
}

Target Target::createVirtualTarget(unsigned IPUs, unsigned TilesPerIPU) const {
  return {Kind, getTargetArchString(), IPUs, TilesPerIPU};
}

unsigned Target::getNumWorkerContexts() const { return ipu::NumWorkers; }
unsigned Target::getBytesPerTile() const {
  return getArchitecture(*this).memorySize();
}
size_t Target::getTypeSize(const Type &Element) const {
  return getSize(Element);
}
unsigned Target::getRptCountMax() const {
  return llvm::maxUIntN(getArchitecture(*this).RepeatCountBits);
}
