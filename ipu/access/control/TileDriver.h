//===-- TileDriver.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILEDRIVER_H
#define IPU_ACCESS_CONTROL_TILEDRIVER_H

namespace ipu {

/// Holds a tile's contexts and lets them go, as the plan in its RunState says.
/// There is one for a card, one for a live simulator, and one for a replay.
class TileDriver {
public:
  /// Holds every context, and gives a reason to each that has one.
  virtual void hold() = 0;

  /// Goes on with the plan from a point where every context is held. Returns
  /// false if they are held still, since one has a reason to stop.
  virtual bool proceed() = 0;

  /// Deals with those exceptions of a running tile for which no other context
  /// need stop. Returns false if there is any other.
  virtual bool serveWithoutStopping() = 0;

  /// Catches up with held contexts that something else has moved.
  virtual void reexamine() = 0;

protected:
  ~TileDriver() = default;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILEDRIVER_H
