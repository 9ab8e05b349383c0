//===-- Architecture.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Architecture.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

// In the order of ArchKind.
static constexpr Architecture Architectures[] = {
    {ArchKind::IPU1, "ipu1", ELF::EF_GRAPHCORE_ARCH_IPU1, 1216, 0x40000,
     0x60000, 0x80000, 12, 32, 16, 0x500, 0x600},
    {ArchKind::IPU2, "ipu2", ELF::EF_GRAPHCORE_ARCH_IPU2, 1472, 0x4c000,
     0x80000, 0xe8000, 16, 64, 32, 0x600, 0x640},
    {ArchKind::IPU21, "ipu21", ELF::EF_GRAPHCORE_ARCH_IPU21, 1472, 0x4c000,
     0x80000, 0xe8000, 16, 64, 32, 0x600, 0x640},
};

ArrayRef<Architecture> Architecture::all() { return Architectures; }

const Architecture &Architecture::get(ArchKind Kind) {
  return Architectures[unsigned(Kind)];
}

const Architecture *Architecture::fromName(StringRef Name) {
  for (const Architecture &Arch : Architectures)
    if (Name.equals_insensitive(Arch.Name))
      return &Arch;
  return nullptr;
}

const Architecture *Architecture::fromELFFlags(uint32_t Flags) {
  for (const Architecture &Arch : Architectures)
    if ((Flags & ELF::EF_GRAPHCORE_ARCH) == Arch.ELFFlags)
      return &Arch;
  return nullptr;
}

std::string Architecture::describeMemory() const {
  return formatv("{0:x}-{1:x}", MemoryBase, MemoryEnd - 1);
}
