//===-- SocRegisters.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_SOCREGISTERS_H
#define IPU_ARCH_SOCREGISTERS_H

#include "ipu/arch/Architecture.h"
#include <optional>
#include <vector>

namespace ipu {

/// The register blocks of an IPU outside its tiles.
enum class SocBlock : uint8_t { TR, XB, PCI, NLC, SS };

constexpr SocBlock SocBlocks[] = {SocBlock::TR, SocBlock::XB, SocBlock::PCI,
                                  SocBlock::NLC, SocBlock::SS};

/// Such as "TR".
llvm::StringRef getName(SocBlock Block);
/// Such as "routers".
llvm::StringRef getDescription(SocBlock Block);

struct SocRegister {
  SocBlock Block;
  /// Such as "W0" or "E2C"; "0" where the block has one instance.
  std::string Instance;
  std::string Name;
  /// In the configuration BAR. Some registers are known by name only.
  std::optional<uint32_t> Offset;
};

/// The registers of \p Block, instance by instance.
std::vector<SocRegister> getSocRegisters(const Architecture &Arch,
                                         SocBlock Block);

} // namespace ipu

#endif // IPU_ARCH_SOCREGISTERS_H
