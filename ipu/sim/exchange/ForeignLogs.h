//===-- ForeignLogs.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_FOREIGNLOGS_H
#define IPU_SIM_EXCHANGE_FOREIGNLOGS_H

#include "ipu/sim/exchange/SendLog.h"
#include "llvm/ADT/DenseMap.h"

namespace ipu::sim {

namespace meeting {
class Log;
} // namespace meeting

/// What one IPU has been told of the words that other IPUs' tiles have sent.
/// It changes only when IPUs meet, so it is the same wherever they are
/// simulated. It has only what the IPU's own tiles still listen to.
class ForeignLogs {
public:
  struct Cycles {
    uint64_t Begin, End;
  };
  /// By sender, when the words that are wanted were sent.
  using Needs = llvm::DenseMap<unsigned, Cycles>;

  /// A log that lacks nothing from \p Cycle to its horizon, which may be 0.
  const SendLog &find(unsigned Sender, uint64_t Cycle) const;

  /// Drops all that \p Wanted leaves out, and returns what to ask for.
  Needs keep(Needs Wanted);
  /// Takes in the answer to one of those needs.
  void add(unsigned Sender, const meeting::Log &Answer);
  /// Writes such an answer. Returns false if \p MostWords were not enough.
  static bool answer(const SendLog &Sent, Cycles Wanted, size_t MostWords,
                     meeting::Log &Answer);

  void clear() { Copies.clear(); }

private:
  struct Copy {
    Copy() { Log.publish(0); }

    /// The first cycle that it has, and that it ever had.
    uint64_t Begin = 0, First = 0;
    SendLog Log;
  };

  llvm::DenseMap<unsigned, Copy> Copies;
  const Copy Unknown;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_FOREIGNLOGS_H
