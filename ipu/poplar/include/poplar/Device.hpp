//===-- Device.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_DEVICE_HPP
#define POPLAR_DEVICE_HPP

#include <memory>
#include <poplar/Target.hpp>
#include <vector>

namespace poplar {
namespace core {
struct DeviceState;
} // namespace core

/// A group of simulated IPUs. Its tiles exist while an engine is loaded.
class Device {
public:
  Device();
  Device(const Target &Shape, unsigned Id);

  static Device createCPUDevice(unsigned IPUs = 1);
  Device createVirtualDevice(unsigned TilesPerIPU) const;

  /// Fails only for a device that was made with no target.
  bool attach() const;
  void detach() const;
  bool isAttached() const;
  unsigned getId() const { return Id; }
  std::vector<unsigned> getDriverIDs() const;
  const Target &getTarget() const { return Shape; }
  bool supportsRemoteBuffers() const { return true; }

private:
  friend class Engine;

  Target Shape;
  unsigned Id = 0;
  std::shared_ptr<core::DeviceState> State;
};

} // namespace poplar

#endif // POPLAR_DEVICE_HPP
