//===-- RunAhead.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_RUNAHEAD_H
#define IPU_SIM_CORE_RUNAHEAD_H

#include <cstdint>

namespace ipu::sim {

class Tile;

/// Runs several contexts with exactly the result of running them slot by slot,
/// but each for a long stretch. Its state only tunes the speed.
class RunAhead {
public:
  /// Runs \p Ready up to the cycle \p Limit, or up to the first instruction
  /// that cannot be issued in a burst.
  void run(Tile &T, unsigned Ready, uint64_t Limit);

private:
  /// Returns false if it has met such an instruction.
  bool runWindow(Tile &T, unsigned Ready, uint64_t End);

  // In cycles.
  static constexpr uint64_t LeastWindow = 768, LeastPause = 48;
  uint64_t Window = LeastWindow;
  /// How long to go slot by slot after the next conflict.
  uint64_t Pause = LeastPause;
  uint64_t PauseEnd = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_RUNAHEAD_H
