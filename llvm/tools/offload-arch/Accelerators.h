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
  /// Whether it is an unknown device of Graphcore's, so that Arch is a guess.
  bool IsAssumed = false;

  StringRef getCodeName() const;
  StringRef getTriple() const;
  /// What the architecture offers, as words apart from each other.
  std::string getCapabilities() const;
};

/// The models of which \p Text is the architecture, code name, PCI id or
/// product. Failing that, a part of a product's name will do, such as "A100".
std::vector<Accelerator> lookUpAccelerators(StringRef Text);

/// The folder that describes PCI devices: $OFFLOAD_ARCH_SYSFS, or Linux's.
std::string getDefaultSysfs();

/// The accelerators in the folder \p Sysfs, in order of their PCI address.
Expected<std::vector<Accelerator>> findAccelerators(StringRef Sysfs);

} // namespace llvm::offload

#endif // LLVM_TOOLS_OFFLOAD_ARCH_ACCELERATORS_H
