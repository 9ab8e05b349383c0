//===-- Control.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Branches, loops, control registers, and starting and ending workers.

#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/exchange/Sync.h"
#include "ipu/sim/isa/Define.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using llvm::formatv;

using Word = uint32_t;

/// Returns false if the branch must leave its burst to be logged. A call here
/// would make every branch save registers.
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool noteBranch(Issue &X, bool Taken) {
  if (X.IsWorker || LLVM_LIKELY(X.T.Branches.contains({X.I.PC, Taken})))
    return true;
  if (X.IsTranslated || X.T.InBurst) {
    X.Failed = true;
    return false;
  }
  X.T.Branches.propose({X.I.PC, Taken});
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static void branchIf(Issue &X, bool Taken,
                                                  Word Target) {
  if (!Taken)
    noteBranch(X, /*Taken=*/false);
  else if (noteBranch(X, /*Taken=*/true))
    X.jump(Target);
}

static Word get(Issue &X, Word Index) {
  std::optional<uint32_t> Value = X.T.get(X.C, Index);
  X.require(Value.has_value());
  return Value.value_or(0);
}

static bool canLaunch(Issue &X, Word Entry, Word Vertex) {
  X.require(X.T.checkTarget("worker entry", Entry));
  if (Vertex % 4)
    X.fail(Exception::INVALID_OP,
           formatv("vertex base {0:x} is not aligned to 4 bytes", Vertex));
  return !X.Failed;
}

static void failRunAll(Issue &X) {
  X.T.Csr[scsr::SSR] |= scsr::SSR_RAERR.mask();
  X.fail(Exception::INVALID_OP, "runall while workers are active");
  for (Context &Worker : X.T.Contexts)
    if (X.T.Live & Worker.mask())
      X.T.takeException(Worker,
                        {Exception::INVALID_OP,
                         "the supervisor executed runall while this worker was "
                         "active"});
}

namespace {
struct Control : Undefined {
  static void BRI(Issue &X, Word L) { X.jump(L); }
  static void BR(Issue &X, Word S) { X.jump(S); }
  static void BRZ(Issue &X, Word S, Word L) { branchIf(X, S == 0, L); }
  static void BRNZ(Issue &X, Word S, Word L) { branchIf(X, S != 0, L); }
  static void BRNEG(Issue &X, int32_t S, Word L) { branchIf(X, S < 0, L); }
  static void BRPOS(Issue &X, int32_t S, Word L) { branchIf(X, S >= 0, L); }

  static void BRNZDEC(Issue &X, Word &S, Word L) {
    branchIf(X, S != 0, L);
    S -= S != 0;
  }

  static Word CALL(Issue &X, Word L) {
    // The field's top bit has no effect.
    X.jump(L % (1 << 21));
    return X.next();
  }

  static void RPT(Issue &X, Word Count, Word Size) {
    Word First = X.next(), End = First + 8 * (Size + 1);
    if (First % 8)
      X.fail(Exception::INVALID_PC,
             formatv("the rpt body at {0:x} is not aligned to 8 bytes", First));
    if (Count >> X.Arch.RepeatCountBits)
      X.fail(Exception::INVALID_INSTR,
             formatv("the behaviour of rpt is unknown for a count of {0}, "
                     "which does not fit its {1}-bit counter",
                     Count, X.Arch.RepeatCountBits));
    branchIf(X, Count == 0, End);
    if (X.Failed)
      return;
    if (Count)
      X.yield();
    X.C.RepeatCount = X.C.RepeatTotal = Count;
    X.C.RepeatFirst = First;
    X.C.RepeatEnd = End;
  }

  static void EXITZ(SlotIssue &X, Word S) { X.T.endWorker(X.C, S == 0); }
  static void EXITNZ(SlotIssue &X, Word S) { X.T.endWorker(X.C, S != 0); }
  static void EXITNEG(SlotIssue &X, int32_t S) { X.T.endWorker(X.C, S < 0); }
  static void EXITPOS(SlotIssue &X, int32_t S) { X.T.endWorker(X.C, S >= 0); }

  static Word GET(Issue &X, Word Index) {
    // A worker's own constants are the same in any cycle.
    X.require(!X.T.InBurst || (X.IsWorker && (Index == wcsr::WSR ||
                                              Index == wcsr::VERTEX_BASE ||
                                              Index == wcsr::WORKER_BASE)));
    return get(X, Index);
  }
  static void PUT(SlotIssue &X, Word Index, Word S) {
    X.require(X.T.put(X.C, Index, S));
  }
  static Word UGET(Issue &X, Word Index) {
    return get(X, UpperRegisterBase + Index);
  }
  static void UPUT(Issue &X, Word Index, Word S) {
    X.require(X.T.put(X.C, UpperRegisterBase + Index, S));
  }

  static void TRAP(Issue &X, Word N) {
    X.fail(N % 2 ? Exception::PBRK1 : Exception::PBRK0);
  }

  // The supervisor has a slot, so some worker is free.
  static void RUN(SlotIssue &X, Word Entry, Word Offset, Word K) {
    unsigned Free = llvm::countr_one(X.T.Live | X.C.mask());
    Word Vertex = X.Arch.MemoryBase + Offset + 4 * K;
    if (canLaunch(X, Entry, Vertex))
      X.T.startWorker(X.T.Contexts[Free], Entry, Vertex);
  }

  static void RUNALL(SlotIssue &X, Word Entry, Word Vertex, Word K) {
    if (X.T.Live)
      failRunAll(X);
    if (canLaunch(X, Entry, Vertex))
      for (unsigned N = 0; N != NumWorkers; ++N)
        X.T.startWorker(X.T.Contexts[N + 1], Entry, Vertex + 4 * K * N);
  }

  static void SYNC(SlotIssue &X, Word Zone) {
    if (!isSyncZone(Zone))
      return X.fail(Exception::INVALID_OP,
                    formatv("there is no sync zone {0}", Zone));
    if (scsr::DBG_ECSR_BOS.get(X.T.Csr[scsr::DBG_ECSR]) &&
        !X.T.History.IsReplaying && !isPassing(X.T, X.C))
      return X.fail(Exception::BOS);
    beginSync(X.T, SyncZone(Zone));
    X.stay();
  }

  static void SANS(SlotIssue &X, Word N) {
    noteBranch(X, /*Taken=*/false);
    answerBarriers(X.T, N + 1);
  }
};
} // namespace

void sim::defineControl(Definitions &Table) { define<Control>(Table); }
