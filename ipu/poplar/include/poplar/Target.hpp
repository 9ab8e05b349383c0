//===-- Target.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_TARGET_HPP
#define POPLAR_TARGET_HPP

#include <cstdint>
#include <poplar/OptionFlags.hpp>
#include <poplar/TargetType.hpp>
#include <poplar/Type.hpp>

namespace poplar {

/// What a graph is built for.
class Target {
public:
  Target();
  Target(TargetType Kind, StringRef Chip, unsigned IPUs, unsigned TilesPerIPU);

  /// \p System is an architecture such as `ipu2`, or a product such as `C600`.
  static Target createIPUTarget(unsigned IPUs, StringRef System,
                                const OptionFlags & = {});
  static Target createIPUTarget(unsigned IPUs, unsigned TilesPerIPU,
                                StringRef System, const OptionFlags & = {});
  static Target createCPUTarget(bool = false, unsigned IPUs = 1);
  Target createVirtualTarget(unsigned IPUs, unsigned TilesPerIPU) const;

  TargetType getTargetType() const { return Kind; }
  StringRef getTargetArchString() const { return ArchName; }
  StringRef getTargetSystemString() const { return getTargetArchString(); }
  unsigned getNumIPUs() const { return IPUs; }
  unsigned getTilesPerIPU() const { return TilesPerIPU; }
  unsigned getNumTiles() const { return IPUs * TilesPerIPU; }
  unsigned getNumWorkerContexts() const;
  unsigned getBytesPerTile() const;
  std::uint64_t getMemoryBytes() const {
    return std::uint64_t(getBytesPerTile()) * getNumTiles();
  }
  /// In hertz. It is chosen, and is the rate at which a tile's `clock` counts.
  double getTileClockFrequency() const { return 1e9; }
  unsigned getExchangeBytesPerCycle() const { return 4; }
  unsigned getMemcpyBytesPerCycle() const { return 8; }
  /// In bits.
  unsigned getDataPathWidth() const { return 64; }
  unsigned getAtomicStoreGranularity() const { return 4; }
  unsigned getRptCountMax() const;
  std::size_t getTypeSize(const Type &Element) const;
  unsigned getVectorWidth(const Type &Element) const {
    return getDataPathWidth() / 8 / getTypeSize(Element);
  }
  unsigned getFloatVectorWidth() const { return getVectorWidth(FLOAT); }
  unsigned getHalfVectorWidth() const { return getVectorWidth(HALF); }

  friend bool operator==(const Target &A, const Target &B) {
    return A.Kind == B.Kind && A.ArchName == B.ArchName && A.IPUs == B.IPUs &&
           A.TilesPerIPU == B.TilesPerIPU;
  }
  friend bool operator!=(const Target &A, const Target &B) { return !(A == B); }

private:
  TargetType Kind;
  /// One of the library's own strings.
  const char *ArchName;
  unsigned IPUs, TilesPerIPU;
};

void copyFloatToDeviceHalf(const Target &, const float *From, void *To,
                           std::size_t Count);
void copyDoubleToDeviceHalf(const Target &, const double *From, void *To,
                            std::size_t Count);
void copyDeviceHalfToFloat(const Target &, const void *From, float *To,
                           std::size_t Count);
void copyDeviceHalfToDouble(const Target &, const void *From, double *To,
                            std::size_t Count);

} // namespace poplar

#endif // POPLAR_TARGET_HPP
