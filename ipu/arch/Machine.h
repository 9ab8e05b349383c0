//===-- Machine.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_MACHINE_H
#define IPU_ARCH_MACHINE_H

// The numbers that all architectures share: contexts, exceptions, sync zones
// and system calls.

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace ipu {

constexpr unsigned MaxIPUs = 64;

/// Context 0 is the supervisor; contexts 1 to 6 are workers 0 to 5.
constexpr unsigned SupervisorContext = 0;
constexpr unsigned NumWorkers = 6;
constexpr unsigned NumContexts = NumWorkers + 1;
/// Masks of contexts, as in DBG_RBRK and DBG_ECLR, use bit `1 << context`.
constexpr unsigned AllContexts = (1 << NumContexts) - 1;

/// "supervisor", or "worker 0" to "worker 5".
llvm::StringRef getContextName(unsigned Context);

enum class ContextState : uint8_t {
  /// A worker with no thread, or a supervisor that waits or has no slot.
  Inactive,
  Active,
  /// Stopped by a debug exception, and resumable.
  ExceptedDebug,
  /// Stopped for good.
  ExceptedFault,
};

/// The architectural name, such as "EXCEPTED_DBG".
llvm::StringRef getName(ContextState State);

/// The state of \p Context in a value of CTXT_STS.
constexpr ContextState getContextState(uint32_t Status, unsigned Context) {
  return ContextState(Status >> 2 * Context & 3);
}

constexpr bool isExcepted(ContextState State) {
  return State >= ContextState::ExceptedDebug;
}

/// The values of ETYPE in $SSR and $WSR.
enum class Exception : uint8_t {
  NONE,
  RBRK,
  PBRK0,
  PBRK1,
  BOS,
  FP,
  CONFLICT,
  EXCONF,
  INVALID_ADDR,
  INVALID_OP,
  INVALID_PC,
  DBRK,
  INVALID_INSTR,
  EXERR,
  MEMERR,
  IBRK,
};

/// The architectural name, such as "INVALID_ADDR".
llvm::StringRef getName(Exception Type);
/// What the type means in general, such as "bad data address".
llvm::StringRef getDescription(Exception Type);

constexpr bool isDebugException(Exception Type) {
  return (Type >= Exception::RBRK && Type <= Exception::BOS) ||
         Type == Exception::DBRK || Type == Exception::IBRK;
}

constexpr bool isFault(Exception Type) {
  return Type != Exception::NONE && !isDebugException(Type);
}

/// The values of CTXT_STS.ERERR.
enum class ReceiveError : uint8_t {
  NONE,
  CLASH_INSTR,
  CLASH_IFETCH,
  ADDR,
  WORKERS,
  DBRK,
  CONF,
  MODI,
};

/// The operand of `sync`. Zones 12 to 15 are 4 to 7 with this tile as master.
enum class SyncZone : uint8_t {
  RECV,
  ANS,
  LOCAL,
  INTERNAL,
  GS1,
  GS1H,
  GS2,
  GS2H,
  GS1_MSR = 12,
  GS1H_MSR,
  GS2_MSR,
  GS2H_MSR,
};

constexpr bool isSyncZone(unsigned Value) {
  return Value < 8 || (Value >= 12 && Value < 16);
}

/// Whether \p Zone waits for other tiles.
constexpr bool isBarrier(SyncZone Zone) { return Zone >= SyncZone::INTERNAL; }

/// The architectural name, such as "INTERNAL".
llvm::StringRef getName(SyncZone Zone);

/// The operands of `trap` that debuggers and runtimes agree on.
constexpr unsigned BreakpointTrap = 0;
constexpr unsigned SystemCallTrap = 1;

/// The value of $m0 at a system call. The numbers are this project's choice.
enum class SystemCall : uint32_t {
  Exit,
  Write,
  GetArgs,
  StackOverflow,
  GetTile,
  Abort,
};

} // namespace ipu

#endif // IPU_ARCH_MACHINE_H
