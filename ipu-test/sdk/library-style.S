// A kernel that is written the way Graphcore's libraries are builds unchanged,
// and gives the right sums.
// RUN: for cpu in ipu1 ipu2 ipu21; do \
// RUN:   clang -march=$cpu -g -Werror -c %s -o %t.o && \
// RUN:   clang -march=$cpu -msupervisor %S/Inputs/call-vertex.c %t.o -o %t && \
// RUN:   ipu-run %t | FileCheck %s || exit; \
// RUN: done
// CHECK: 11 22 33 44 55 66 77 88 99 110 121 132 143 154 165 176 187 198 209 220 231 242 253 264 {{$}}

#ifdef __IPU__
#include "poplar/TileConstants.hpp"
#include "poplar/AvailableVTypes.h"
#include <poplar/StackSizeDefs.hpp>
#include <arch/gc_tile_defines.h>

#define VERTEX __runCodelet_test__Add___float
#define mSum m0
#define mAddend m1
#define mWorker m2
#define mCount m3
#define aLeft a0:1
#define aRight a2: 3
#define PAIRS_EACH 0b10
#define STATE_ADDEND 4

.extern unused
.equ SUM_OFFSET, 0

.macro MAYBE_STORE enabled=yes rest:vararg
.ifc \enabled, yes
  st64step $a4: 5, $mzero, $mSum +=, 1
.else
  nop
.endif
.endm

.macro ISSUE open close operation
  \open
  nop
  f32v2\operation\() $a4:5, $aLeft, $aRight
  \close
.endm

.macro ALIGNED_RPT count size start
.if ((. - \start) % 8) == 0
  { rpt \count, \size; fnop }
.else
  rpt \count, \size
.endif
.Lbody\@:
.endm

DEF_STACK_USAGE 0 .text.VERTEX
.section .text.VERTEX
.globl VERTEX, @function
.type VERTEX, @function
.supervisor
VERTEX:
  setzi $m1, 1 << CSR_S_CR__LC_SET__SHIFT
  put $CR, $m1
  get $m1, CSR_S_FP_ICTL__INDEX
  andc $m1, $m1, CSR_S_FP_ICTL__OFLO__MASK << CSR_S_FP_ICTL__OFLO__SHIFT
  put CSR_S_FP_ICTL__INDEX, $m1
  setzi $m1, worker
  runall $m1, $m0, 0
  sync TEXCH_SYNCZONE_LOCAL
  br $lr
.size VERTEX, . - VERTEX

DEF_STACK_SIZE_OWN 0 worker
.section ".text.worker", FUNCTION_IS_WORKER
.align 8
.worker
worker:
  { ld32 $mSum, $mvertex_base, $azero, SUM_OFFSET;
    setzi $a0, (CSR_W_FP_CLR__ZAACC__MASK << CSR_W_FP_CLR__ZAACC__SHIFT); }
  { ld32 $mAddend, $mvertex_base, (STATE_ADDEND / 4)
    uput $FP_CLR, $a0}
  uget $a0, CSR_W_FP_CTL__INDEX & 0xff
  get $mWorker, $WSR;
  and $mWorker, $mWorker, CSR_W_WSR__CTXTID_M1__MASK
  mul $mWorker, $mWorker, (PAIRS_EACH * 8)
  add $mSum, $mSum, $mWorker
  add $mAddend, $mAddend, $mWorker
  ld128 $a4:7, $mAddend, 0
  setzi $mCount, PAIRS_EACH
  ALIGNED_RPT $mCount, 3, worker
  {ld64 $aLeft, $mSum, 0; fnop}
  {
#if CTXT_WORKERS == 6
.ifeq SUM_OFFSET
    ld64step $aRight, $mzero, $mAddend +=, 1
.else
    .error "the other branch"
.endif
#endif
    fnop
  }
  ISSUE "{" "}" add
  {
    MAYBE_STORE
    fnop
  }
  exitz $mzero
#endif
