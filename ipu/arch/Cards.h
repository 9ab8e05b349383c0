//===-- Cards.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_CARDS_H
#define IPU_ARCH_CARDS_H

// How IPUs appear on the PCI bus.

#include "ipu/arch/Architecture.h"

namespace ipu {

constexpr uint16_t GraphcoreVendorId = 0x1d95;

struct Card {
  uint16_t DeviceId;
  ArchKind Arch;
  /// In the form of pci.ids: the chip, then the product in brackets.
  llvm::StringLiteral Name;
};

/// The architectures of the S1 and the C200 are inferred, and the id of the
/// C600 is chosen.
inline constexpr Card Cards[] = {
    {0x0001, ArchKind::IPU1, "Colossus GC2 [C2]"},
    {0x0002, ArchKind::IPU1, "Colossus GC1 [S1]"},
    {0x0003, ArchKind::IPU2, "Colossus GC200 [C200]"},
    {0x0600, ArchKind::IPU21, "Colossus Mk2 [C600]"},
};

/// Null for a device of Graphcore's that we do not know.
inline const Card *findCard(uint16_t DeviceId) {
  for (const Card &Known : Cards)
    if (Known.DeviceId == DeviceId)
      return &Known;
  return nullptr;
}

/// What such a device is taken for, since the C600's real id is unknown.
constexpr ArchKind AssumedCardArch = ArchKind::IPU21;

} // namespace ipu

#endif // IPU_ARCH_CARDS_H
