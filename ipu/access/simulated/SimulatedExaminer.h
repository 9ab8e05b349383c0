//===-- SimulatedExaminer.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATEDEXAMINER_H
#define IPU_ACCESS_SIMULATED_SIMULATEDEXAMINER_H

#include "ipu/access/control/Examiner.h"
#include "ipu/access/simulated/SimulatedBreaks.h"

namespace ipu {

/// A simulator also tells a context's iteration, the cause of its fault, the
/// watch that it has hit, and what the checkers have found.
class SimulatedExaminer final : public Examiner {
public:
  SimulatedExaminer(TileLink &Link, RunState &State, SimulatedBreaks &Breaks,
                    Simulator &Sim)
      : Examiner(Link, State, Breaks), Breaks(Breaks), Sim(Sim) {}

  /// Asks the simulator which loop \p C is in.
  void readLoop(unsigned C);
  void reportFault(unsigned C) override;
  void reportFinding(unsigned C);

private:
  void updateLoop(unsigned C) override;
  void explain(unsigned C) override;
  bool isAtOurBreak(unsigned C) const override {
    return Sim.isHeld(Link.Number, C);
  }
  void didRetire(unsigned C) override;

  SimulatedBreaks &Breaks;
  Simulator &Sim;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDEXAMINER_H
