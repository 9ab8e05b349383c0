//===-- DeviceManager.hpp ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_DEVICEMANAGER_HPP
#define POPLAR_DEVICEMANAGER_HPP

#include <poplar/Device.hpp>

namespace poplar {

/// Offers simulated chips in place of hardware. $IPU_DEVICE says what kind.
class DeviceManager {
public:
  DeviceManager();
  static DeviceManager createDeviceManager() { return {}; }

  std::size_t getNumDevices() const { return All.size(); }
  std::vector<Device> getDevices(const OptionFlags & = {}) const;
  /// The groups of \p IPUs chips.
  std::vector<Device> getDevices(TargetType Kind, unsigned IPUs,
                                 const OptionFlags & = {}) const;
  Device getDevice(unsigned Id, const OptionFlags & = {}) const;

private:
  /// By their ids.
  std::vector<Target> All;
};

} // namespace poplar

#endif // POPLAR_DEVICEMANAGER_HPP
