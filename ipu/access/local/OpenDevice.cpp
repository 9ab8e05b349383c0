//===-- OpenDevice.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The only code that knows every kind of device of this host.

#include "ipu/access/card/CardDevice.h"
#include "ipu/access/simulated/SimulatedDevice.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

Expected<std::unique_ptr<Device>> Device::open(const DeviceSpec &Spec) {
  return LocalDevice::open(Spec);
}

Expected<std::unique_ptr<LocalDevice>>
LocalDevice::open(const DeviceSpec &Spec) {
  if (Spec.Kind == DeviceKind::Cpu)
    return makeError("the Cpu device is for ipu-run alone, since its tiles are "
                     "processes of the host: build the program with the host's "
                     "compiler, and use the host's debugger, such as gdb");
  return Spec.Kind == DeviceKind::Card ? CardDevice::open(Spec)
                                       : SimulatedDevice::open(Spec);
}
