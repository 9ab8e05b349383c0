//===-- Graph.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The tables from which a tile runs a Poplar graph. The host writes them.

#ifndef IPU_RUNTIME_GRAPH_H
#define IPU_RUNTIME_GRAPH_H

/// All tiles go through the same steps, which are part of their image.
enum GraphOperation {
  /// Carries out the actions in the tile's slot `index`, if it has any.
  GRAPH_ACT,
  /// A barrier, and then the exchange code in slot `index`. `value` is the
  /// distance to the IPU that sends.
  GRAPH_EXCHANGE,
  GRAPH_BARRIER,
  /// Sets the turn of the loop at `depth` to 0.
  GRAPH_ENTER_LOOP,
  /// Counts a turn, and goes to step `index` unless that was the last of
  /// `value`. A `value` of 0 has no last.
  GRAPH_NEXT_TURN,
  GRAPH_JUMP,
  /// Jumps if the flag is `value`.
  GRAPH_JUMP_IF,
  /// Goes to step `index`, and keeps the way back in the turn at `depth`.
  GRAPH_CALL,
  GRAPH_RETURN,
  /// Marks the start of an Engine::run, for the debugger.
  GRAPH_BEGIN_RUN,
  /// Clear and set the bits `value` of $FP_ICTL.
  GRAPH_CLEAR_FLOAT_BITS,
  GRAPH_SET_FLOAT_BITS,
  GRAPH_EXIT,
  /// Tells the host of any vertex that has returned false, and goes to step
  /// `index`.
  GRAPH_END_RUN,
  /// Seeds each worker's random generator from `value` and the worker's place.
  GRAPH_SEED,
};

struct GraphStep {
  unsigned operation : 4, depth : 8, index : 20;
  unsigned value;
};

enum { GRAPH_DEEPEST_LOOP = 64 };

/// A tile's own work is a list of words: each of these, and its operands.
enum GraphAction {
  ACTION_END,
  /// To, from, bytes, the number of copies, and the two strides between them.
  ACTION_COPY,
  ACTION_BEGIN_VERTICES,
  /// An entry, a count, and as many states, as `run` takes them.
  ACTION_RUN_ON_WORKERS,
  /// An entry and a state.
  ACTION_RUN_ON_ALL_WORKERS,
  /// An entry, a state, and whether the entry returns a status.
  ACTION_RUN_ON_SUPERVISOR,
  /// The address for the status of the vertices.
  ACTION_END_VERTICES,
  /// To, from and a count: stores whether all of those words are true.
  ACTION_STORE_ALL,
  /// An address, and the number of bits there.
  ACTION_LOAD_FLAG,
  ACTION_LOAD_SIGNED_FLAG,
  /// A count, and as many pairs of an address and a size.
  ACTION_SEND,
  ACTION_RECEIVE,
  /// A word for the host.
  ACTION_NOTIFY,
  /// An address, for the clock, or for the cycles since it was stored there.
  ACTION_STORE_CLOCK,
  ACTION_STORE_ELAPSED,
  /// The address of a message.
  ACTION_ABORT,
};

/// Added to the address of a status, it has the host warned of a false one.
enum { STATUS_REPORTED = 1 };

/// Marks a word for the host that holds the phase in which a vertex returned
/// false.
enum { NOTICE_OF_FALSE = 1 << 30 };

/// Part of the image too.
struct GraphHeader {
  /// The address of the tile's slots.
  unsigned slots;
  /// Whether a barrier spans the device, and not just the IPU.
  unsigned spans_ipus;
};

#endif // IPU_RUNTIME_GRAPH_H
