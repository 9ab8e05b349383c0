//===-- Architecture.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_ARCHITECTURE_H
#define IPU_ARCH_ARCHITECTURE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>

namespace ipu {

enum class ArchKind : uint8_t { IPU1, IPU2, IPU21 };

/// A bank of tile memory serves one access in a cycle.
constexpr uint32_t BankSize = 0x4000;

/// The facts of one generation of the chip. There is one object for each, so
/// they can be compared by address.
struct Architecture {
  ArchKind Kind;
  llvm::StringLiteral Name;
  uint32_t ELFFlags;
  unsigned TilesPerIPU;
  uint32_t MemoryBase;
  /// Region 0 lies below, and alone is executable. Region 1 starts here.
  uint32_t InterleavedBase;
  /// One past the last byte.
  uint32_t MemoryEnd;
  unsigned RepeatCountBits;
  unsigned NumWeights;
  unsigned NumAccumulators;
  /// The first $INCOMING_MUX value that selects a port to the host.
  uint32_t ExternalMuxBase;
  /// The $INCOMING_MUX value that listens to nothing.
  uint32_t IdleMux;

  static llvm::ArrayRef<Architecture> all();
  static const Architecture &get(ArchKind Kind);
  /// Returns null for an unknown name. Letter case does not matter.
  static const Architecture *fromName(llvm::StringRef Name);
  /// Returns null for unknown `e_flags`.
  static const Architecture *fromELFFlags(uint32_t Flags);

  uint32_t memorySize() const { return MemoryEnd - MemoryBase; }

  /// Whether all \p Size bytes at \p Address are in tile memory.
  bool contains(uint64_t Address, uint64_t Size = 1) const {
    return Address >= MemoryBase && Address <= MemoryEnd &&
           Size <= MemoryEnd - Address;
  }

  /// Whether an instruction can start at \p Address.
  bool isExecutable(uint64_t Address) const {
    return Address % 4 == 0 && Address >= MemoryBase &&
           Address < InterleavedBase;
  }

  /// The number of the bank that holds \p Address, which is in tile memory.
  unsigned bankOf(uint32_t Address) const {
    unsigned Bank = (Address - MemoryBase) / BankSize;
    if (Address < InterleavedBase)
      return Bank;
    return Bank - Address / BankSize % 2 + Address / 8 % 2;
  }

  /// Tile memory as messages show it: "0x4c000-0xe7fff".
  std::string describeMemory() const;

  /// Whether programs built for \p Program run on this chip.
  bool canRun(const Architecture &Program) const {
    return Kind == Program.Kind ||
           (Kind == ArchKind::IPU21 && Program.Kind == ArchKind::IPU2);
  }
};

} // namespace ipu

#endif // IPU_ARCH_ARCHITECTURE_H
