//===-- Pod.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_POD_POD_H
#define IPU_ACCESS_POD_POD_H

#include "ipu/access/Ranks.h"
#include "ipu/access/remote/ServedDevice.h"

namespace ipu {

/// Ranks that share the IPUs of simulated devices, as rank 0 sees them. Each
/// rank serves its own tiles as a server would, and the pod joins their
/// replies. Any thread may use it, and it must outlast its devices.
class Pod {
public:
  /// All ranks call this. Rank 0 gets the pod. The others serve it until it is
  /// destroyed, and then get null. \p Threads is for a device that names no
  /// number.
  static std::unique_ptr<Pod> form(std::unique_ptr<Ranks> Team,
                                   unsigned Threads);

  virtual ~Pod() = default;

  virtual unsigned countRanks() const = 0;

  /// These fail unless the device is simulated, and has an IPU for each rank.
  virtual llvm::Expected<std::unique_ptr<Device>>
  open(const DeviceSpec &Spec) = 0;
  virtual llvm::Expected<std::unique_ptr<ServedDevice>>
  serve(const DeviceSpec &Spec) = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_POD_POD_H
