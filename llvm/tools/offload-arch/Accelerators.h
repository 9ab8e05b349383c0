//===-- Accelerators.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_OFFLOAD_ARCH_ACCELERATORS_H
#define LLVM_TOOLS_OFFLOAD_ARCH_ACCELERATORS_H

// Which PCI devices are accelerators, and what a compiler calls them.

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::offload {

/// The values are PCI vendor ids.
enum class Vendor : uint16_t {
  AMD = 0x1002,
  NVIDIA = 0x10de,
  Graphcore = 0x1d95
};

struct PCIId {
  Vendor Maker;
  uint16_t Device;

  /// Reads `VENDOR:DEVICE`, both in hexadecimal.
  static std::optional<PCIId> parse(StringRef Text);
  std::string str() const;
  bool operator==(PCIId Other) const {
    return Maker == Other.Maker && Device == Other.Device;
  }
};

struct Accelerator {
  PCIId Id;
  /// What -march or --offload-arch takes, such as "ipu21" or "sm_80".
  StringRef Arch;
  /// As in pci.ids: the chip, then its products in brackets.
  std::string Name;

  StringRef getCodeName() const;
  StringRef getTriple() const;
  /// What the architecture offers, as words apart from each other.
  std::string getCapabilities() const;
  /// Whether \p Text is its architecture, code name, product or PCI id.
  bool isCalled(StringRef Text) const;
};

/// Every model that we or the system's pci.ids know.
std::vector<Accelerator> getKnownAccelerators();

/// The folder that describes PCI devices: $OFFLOAD_ARCH_SYSFS, or Linux's.
std::string getDefaultSysfs();

/// The accelerators in the folder \p Sysfs, in order of their PCI address.
Expected<std::vector<Accelerator>> findAccelerators(StringRef Sysfs);

} // namespace llvm::offload

#endif // LLVM_TOOLS_OFFLOAD_ARCH_ACCELERATORS_H
