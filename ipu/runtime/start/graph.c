//===-- graph.c -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a tile's part of a Poplar graph, as the whole of a program.

#include "Graph.h"
#include "Runtime.h"
#include <ipu.h>
#include <stdint.h>

#define ON_SUPERVISOR __attribute__((target("supervisor")))

extern const struct GraphHeader __poplar_header;
extern const struct GraphStep __poplar_steps[];

/// The step that the tile is at, counted from 1.
volatile unsigned __ipu_phase;
/// The turns that each loop round it has finished, and the steps of calls.
volatile unsigned __poplar_turns[GRAPH_DEEPEST_LOOP];
/// The state of the vertex that the supervisor is in, or 0.
volatile unsigned __poplar_vertex;
/// The first phase of this run in which a vertex has returned false, or 0.
static unsigned false_phase;

void __poplar_barrier(bool spans_ipus);
void __poplar_exchange(bool spans_ipus, unsigned code, unsigned distance);
void __poplar_begin_run(void);
void __poplar_begin_vertices(void);
void __poplar_run_on_workers(unsigned entry, const unsigned *states,
                             unsigned count);
void __poplar_run_on_all_workers(unsigned entry, unsigned state);
/// Waits for the workers, and returns whether all reported true.
bool __poplar_end_vertices(void);
void __poplar_change_float_bits(unsigned clear, unsigned set);
/// A vertex, whose state has a seed for each worker.
void __poplar_seed_worker(void);

// Unrolled, since the loop's branch would be a third of its cycles.
#define COPY_WORDS(COUNT)                                                      \
  _Pragma("unroll") for (unsigned i = 0; i != (COUNT); ++i) *to++ = *from++

ON_SUPERVISOR __attribute__((noinline)) void
__poplar_copy_words(const unsigned *operands) {
  uint32_t *to = (uint32_t *)operands[0], *from = (uint32_t *)operands[1];
  const unsigned words = operands[2] / 4;
  const int to_gap = (int)(operands[4] - operands[2]) >> 2,
            from_gap = (int)(operands[5] - operands[2]) >> 2;
  unsigned left = operands[3];
  if (words == 1) {
    for (; left; --left, to += to_gap + 1, from += from_gap + 1)
      *to = *from;
    return;
  }
  for (; left; --left, to += to_gap, from += from_gap) {
    for (unsigned blocks = words / 32; blocks; --blocks)
      COPY_WORDS(32);
    for (unsigned blocks = words % 32 / 8; blocks; --blocks)
      COPY_WORDS(8);
    for (unsigned rest = words % 8; rest; --rest)
      *to++ = *from++;
  }
}

ON_SUPERVISOR __attribute__((noinline)) void
__poplar_copy(const unsigned *operands) {
  unsigned to = operands[0], from = operands[1], bytes = operands[2];
  for (unsigned left = operands[3]; left; --left) {
    unsigned done = 0;
    if ((to | from) % 4 == 0)
      for (; done != (bytes & ~3); done += 4)
        *(uint32_t *)(to + done) = *(uint32_t *)(from + done);
    if ((to | from) % 2 == 0)
      for (; done != (bytes & ~1); done += 2)
        *(uint16_t *)(to + done) = *(uint16_t *)(from + done);
    for (; done != bytes; ++done)
      *(uint8_t *)(to + done) = *(uint8_t *)(from + done);
    to += operands[4];
    from += operands[5];
  }
}

ON_SUPERVISOR void __poplar_finish_vertices(unsigned place, bool status) {
  status &= __poplar_end_vertices();
  __ipu_finish_workers();
  *(unsigned *)(place & ~STATUS_REPORTED) = status;
  if (!status && place & STATUS_REPORTED && !false_phase)
    false_phase = __ipu_phase;
}

ON_SUPERVISOR void __poplar_notify(unsigned word) {
  unsigned part[] = {(unsigned)&word, sizeof word};
  _doSyscall(SYSCALL_HOST_SEND, (unsigned)part, 1, 0);
}

/// Returns the flag, which is \p flag unless an action loads it.
ON_SUPERVISOR unsigned __poplar_act(const unsigned *next, unsigned flag) {
  for (bool status = true;;) {
    const unsigned *operands = next + 1;
    unsigned first = operands[0];
    next += 2;
    switch ((enum GraphAction)operands[-1]) {
    case ACTION_END:
      return flag;
    case ACTION_COPY:
      if ((first | operands[1] | operands[2] | operands[4] | operands[5]) % 4)
        __poplar_copy(operands);
      else
        __poplar_copy_words(operands);
      next += 5;
      break;
    case ACTION_BEGIN_VERTICES:
      __poplar_begin_vertices();
      status = true;
      --next;
      break;
    case ACTION_RUN_ON_WORKERS:
      __poplar_run_on_workers(first, operands + 2, operands[1]);
      next += 1 + operands[1];
      break;
    case ACTION_RUN_ON_ALL_WORKERS:
      __poplar_run_on_all_workers(first, *next++);
      break;
    case ACTION_RUN_ON_SUPERVISOR:
      __ipu_wait_for_workers();
      __poplar_vertex = operands[1];
      if (!((unsigned (*)(unsigned))first)(operands[1]) && operands[2])
        status = false;
      __ipu_wait_for_workers();
      __poplar_vertex = 0;
      next += 2;
      break;
    case ACTION_END_VERTICES:
      __poplar_finish_vertices(first, status);
      break;
    case ACTION_STORE_ALL: {
      unsigned all = 1;
      for (unsigned i = 0; i != operands[2]; ++i)
        all &= ((unsigned *)operands[1])[i];
      *(unsigned *)first = all;
      next += 2;
      break;
    }
    case ACTION_LOAD_FLAG:
      flag = *(unsigned *)first & (~0u >> (32 - *next++));
      break;
    case ACTION_LOAD_SIGNED_FLAG:
      flag = (int)(*(unsigned *)first << (32 - *next)) >> (32 - *next);
      ++next;
      break;
    case ACTION_SEND:
      _doSyscall(SYSCALL_HOST_SEND, (unsigned)next, first, 0);
      next += 2 * first;
      break;
    case ACTION_RECEIVE:
      _doSyscall(SYSCALL_HOST_RECEIVE, (unsigned)next, first, 0);
      next += 2 * first;
      break;
    case ACTION_NOTIFY:
      __poplar_notify(first);
      break;
    case ACTION_STORE_CLOCK:
      *(uint64_t *)first = ipu_cycles();
      break;
    case ACTION_STORE_ELAPSED:
      *(uint64_t *)first = ipu_cycles() - *(uint64_t *)first;
      break;
    case ACTION_ABORT:
      __ipu_abort((const char *)first);
    }
  }
}

/// Tiles share an image, and the host sends each its own tables and data. They
/// come in pieces, each after its address and size.
ON_SUPERVISOR void __poplar_load(void) {
  unsigned next[2], parts[] = {(unsigned)next, 0, (unsigned)next, sizeof next};
  do {
    _doSyscall(SYSCALL_HOST_RECEIVE, (unsigned)parts, 2, 0);
    parts[0] = next[0];
    parts[1] = next[1];
  } while (parts[1]);
}

ON_SUPERVISOR __attribute__((noinline)) void __poplar_seed(unsigned base) {
  enum { WORKERS = 6 };
  unsigned seeds[WORKERS];
  for (unsigned worker = 0; worker != WORKERS; ++worker) {
    // Seeds that differ in a few bits would start with numbers that do too.
    unsigned seed = (base + ipu_tile_id() * WORKERS + worker) * 0x9e3779b1;
    seeds[worker] = seed ^ seed >> 15;
  }
  __poplar_run_on_all_workers((unsigned)__poplar_seed_worker, (unsigned)seeds);
  __ipu_wait_for_workers();
}

ON_SUPERVISOR int __poplar_main(void) {
  __poplar_load();
  const unsigned *slots = (const unsigned *)__poplar_header.slots;
  const bool spans_ipus = __poplar_header.spans_ipus;
  for (unsigned next = 0, flag = 0;;) {
    const struct GraphStep *step = &__poplar_steps[next];
    __ipu_phase = ++next;
    switch ((enum GraphOperation)step->operation) {
    case GRAPH_ACT:
      if (!slots[step->index])
        break;
      // A profile notices the new phase at a sync.
      __ipu_wait_for_workers();
      flag = __poplar_act((const unsigned *)slots[step->index], flag);
      break;
    case GRAPH_EXCHANGE:
      __poplar_exchange(spans_ipus, slots[step->index], step->value);
      break;
    case GRAPH_BARRIER:
      __poplar_barrier(spans_ipus);
      break;
    case GRAPH_ENTER_LOOP:
      __poplar_turns[step->depth] = 0;
      break;
    case GRAPH_NEXT_TURN:
      if (++__poplar_turns[step->depth] != step->value || !step->value)
        next = step->index;
      break;
    case GRAPH_JUMP:
      next = step->index;
      break;
    case GRAPH_JUMP_IF:
      if (flag == step->value)
        next = step->index;
      break;
    case GRAPH_CALL:
      __poplar_turns[step->depth] = next;
      next = step->index;
      break;
    case GRAPH_RETURN:
      next = __poplar_turns[step->depth];
      break;
    case GRAPH_BEGIN_RUN:
      __poplar_begin_run();
      break;
    case GRAPH_CLEAR_FLOAT_BITS:
      __poplar_change_float_bits(step->value, 0);
      break;
    case GRAPH_SET_FLOAT_BITS:
      __poplar_change_float_bits(0, step->value);
      break;
    case GRAPH_END_RUN:
      if (false_phase)
        __poplar_notify(NOTICE_OF_FALSE | false_phase);
      false_phase = 0;
      next = step->index;
      break;
    case GRAPH_SEED:
      __poplar_seed(step->value);
      break;
    case GRAPH_EXIT:
      return 0;
    }
  }
}
