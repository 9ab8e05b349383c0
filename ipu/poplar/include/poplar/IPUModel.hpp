//===-- IPUModel.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_IPUMODEL_HPP
#define POPLAR_IPUMODEL_HPP

#include <poplar/Device.hpp>

namespace poplar {

/// Makes the same simulated chips as DeviceManager does, in any size.
struct IPUModel {
  enum class RelativeSyncDelayType { AUTO, NO_DELAY };

  explicit IPUModel(const char *Version = "ipu2");

  Device createDevice(const OptionFlags & = {}, bool AccurateHalf = false,
                      unsigned Id = ~0u) const;

  std::string IPUVersion;
  unsigned numIPUs = 1;
  unsigned tilesPerIPU;
  /// The simulator cannot change these, and createDevice throws if they have.
  unsigned numWorkerContexts, memoryBytesPerTile;
  /// These tune Graphcore's estimates of time, where we count real cycles.
  double tileClockFrequency;
  unsigned minIPUSyncDelay = 0;
  RelativeSyncDelayType relativeSyncDelay = RelativeSyncDelayType::AUTO;
  bool compileIPUCode = true;
};

} // namespace poplar

#endif // POPLAR_IPUMODEL_HPP
