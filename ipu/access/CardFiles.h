//===-- CardFiles.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARDFILES_H
#define IPU_ACCESS_CARDFILES_H

// How Linux shows IPU cards. $IPU_SYSFS_DIR and $IPU_DEV_DIR name other folders
// than /sys/bus/pci/devices and /dev, as in a container or a test.

#include "ipu/arch/Architecture.h"
#include <string>
#include <vector>

namespace ipu {

/// One IPU on the PCI bus.
struct CardFile {
  /// Such as `0000:1a:00.0`.
  std::string Address;
  uint16_t DeviceId;
  const Architecture *Arch;
  /// Such as `/dev/ipu0`, or empty if no driver has taken the card.
  std::string Path;

  /// In order of their address.
  static std::vector<CardFile> findAll();

  /// A warning for each card whose model is unknown, so that Arch is a guess.
  static std::vector<std::string> listAssumptions();
};

} // namespace ipu

#endif // IPU_ACCESS_CARDFILES_H
