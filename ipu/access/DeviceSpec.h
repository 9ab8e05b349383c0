//===-- DeviceSpec.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_DEVICESPEC_H
#define IPU_ACCESS_DEVICESPEC_H

#include "ipu/access/JitMode.h"
#include "ipu/access/RegisterId.h"
#include "ipu/access/TileSet.h"
#include "ipu/arch/Architecture.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace ipu {

enum class DeviceKind { Simulator, Offline, Card, Cpu };

/// Which device to open, and what follows from that alone.
struct DeviceSpec {
  /// What the user calls it: `0` or `Sim21:tiles=8`.
  std::string Name;
  /// For `Hw`, this and the tiles are only known once a card has been opened.
  const Architecture *Arch = nullptr;
  unsigned IPUs = 1;
  unsigned TilesPerIPU = 4;
  /// Host threads that simulate, or 0 for one on each core.
  unsigned Threads = 0;
  /// How far Device::advance moves the tiles. Other calls wait for that.
  uint64_t EpochCycles = 8192;
  /// Whether it is an IpuModel, and not a Sim.
  bool IsModel = false;
  DeviceKind Kind = DeviceKind::Simulator;
  /// The PCI address of a card, or empty for the first that is free.
  std::string CardAddress = {};
  /// How long to wait for a free card.
  unsigned WaitSeconds = 0;
  /// HOST:PORT, if it belongs to an ipu-server.
  std::string Server = {};
  /// The path of the core file, if it is one. The rest is of what was saved.
  std::string Core = {};
  JitMode Jit = JitMode::On;
  /// Whether a simulator samples its tiles for the profile, which takes time.
  bool TakesSamples = true;

  /// Reads a device number, or `TYPE[:OPTION=VALUE,...]` in any letter case.
  static llvm::Expected<DeviceSpec> parse(llvm::StringRef Text);

  /// The devices that have a number, in order: cards, then simulated chips.
  static std::vector<DeviceSpec> numbered();

  /// The smallest simulator with \p Tiles, for a program that names no device.
  static DeviceSpec defaultFor(const Architecture &Arch, unsigned Tiles = 1);

  /// The TYPE that simulates \p Arch, such as `Sim21`.
  static std::string simulatorType(const Architecture &Arch,
                                   bool IsModel = false);

  /// Such as `Sim21` or `Hw`.
  std::string type() const;
  unsigned tileCount() const { return IPUs * TilesPerIPU; }

  /// Fails, naming a device that would do, unless this one runs \p Program.
  llvm::Error checkRuns(const Architecture &Program) const;
  /// The same, and \p Tiles must exist and be able to take a program.
  llvm::Error checkLoads(const TileSet &Tiles,
                         const Architecture &Program) const;
  /// Fails for a core file.
  llvm::Error checkChanges() const;
  llvm::Error checkResumes() const;
  /// Fails unless the device can both load and resume.
  llvm::Error checkStarts() const;

  llvm::Error checkHas(const TileSet &Tiles) const;
  llvm::Error checkMemory(uint64_t Address, uint64_t Size) const;
  /// Fails unless \p Context has \p Reg, which would fault if it were injected.
  llvm::Error checkRegister(unsigned Context, RegisterId Reg,
                            bool Writing) const;
};

} // namespace ipu

#endif // IPU_ACCESS_DEVICESPEC_H
