//===-- Runtime.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What the runtime's files share. All of them are built in `both` mode.

#ifndef IPU_RUNTIME_RUNTIME_H
#define IPU_RUNTIME_RUNTIME_H

#include "SystemCalls.h"
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NUM_WORKERS = 6, NUM_CONTEXTS = NUM_WORKERS + 1 };

// Defined by the linker.
extern char __heap_start[], __heap_end[];

int _doSyscall(int call, unsigned first, unsigned second, unsigned third);
/// Stops the tile, and shows the message, if any, as the reason.
__attribute__((noreturn)) void __ipu_abort(const char *message);

#define NEEDS_SUPERVISOR                                                       \
  " was called on a worker; only the supervisor can, and main runs there "     \
  "under -msupervisor"

/// Filled in by _start.
extern const struct Tile {
  unsigned id, count, per_ipu;
} __ipu_tile;

/// 0 on the supervisor, and 1 to 6 on workers 0 to 5.
unsigned __ipu_context(void);
/// The context on which main runs.
extern unsigned __ipu_main_context;

/// How a worker that called exit or _exit asks the supervisor to go on.
enum ExitRequest { EXIT_NOT_ASKED, EXIT_NORMALLY, EXIT_AT_ONCE };
extern _Atomic enum ExitRequest __ipu_exit_request;
extern _Atomic int __ipu_exit_status;
__attribute__((noreturn)) void __ipu_end_worker(void);

struct Launch {
  void (*kernel)(void *);
  void *argument;
};
void __ipu_launch(const struct Launch *launch);
/// Waits for the workers, and returns whether all reported true.
bool __ipu_launch_vertex(void *entry, void *state, bool on_all_workers);
void __ipu_wait_for_workers(void);
/// Writes out the lines of workers that have ended, and exits if one asked to.
void __ipu_finish_workers(void);
void __ipu_barrier(void);

/// Writes out a context's unfinished lines. It is null without stdio.
__attribute__((weak)) void __ipu_flush(unsigned context);
struct _reent *__ipu_reent(unsigned context);

/// A recursive lock. All zeros is unlocked.
struct Lock {
  _Atomic unsigned choosing[NUM_CONTEXTS];
  _Atomic unsigned ticket[NUM_CONTEXTS];
  unsigned depth[NUM_CONTEXTS];
};
void __ipu_lock(struct Lock *lock);
void __ipu_unlock(struct Lock *lock);

#ifdef __cplusplus
}
#endif

#endif // IPU_RUNTIME_RUNTIME_H
