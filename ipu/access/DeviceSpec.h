//===-- DeviceSpec.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_DEVICESPEC_H
#define IPU_ACCESS_DEVICESPEC_H

#include "ipu/arch/Architecture.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace ipu {

/// Which device to open.
struct DeviceSpec {
  /// What the user calls it: `0` or `Sim21:tiles=8`.
  std::string Name;
  const Architecture *Arch = nullptr;
  unsigned IPUs = 1;
  unsigned TilesPerIPU = 4;
  /// Host threads that simulate, or 0 for one on each core.
  unsigned Threads = 0;
  /// Whether it is the fast engine, IpuModel, and not the slot-by-slot one.
  bool IsModel = false;

  /// Reads a device number, or `TYPE[:ipus=N,tiles=N]` in any letter case.
  static llvm::Expected<DeviceSpec> parse(llvm::StringRef Text);

  /// The devices that have a number, in order.
  static std::vector<DeviceSpec> numbered();

  /// The smallest simulator with \p Tiles, for a program that names no device.
  static DeviceSpec defaultFor(const Architecture &Arch, unsigned Tiles = 1);

  /// The TYPE that simulates \p Arch, such as `Sim21`.
  static std::string simulatorType(const Architecture &Arch,
                                   bool IsModel = false);

  unsigned tileCount() const { return IPUs * TilesPerIPU; }

  /// Fails, naming a device that would do, unless this one runs \p Program.
  llvm::Error checkRuns(const Architecture &Program) const;
};

} // namespace ipu

#endif // IPU_ACCESS_DEVICESPEC_H
