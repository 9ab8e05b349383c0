//===-- lock.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Lamport's bakery lock, since a tile has no atomic read-modify-write. Each
// context takes a ticket above all others, and the lowest ticket is served.

#include "Runtime.h"

void __ipu_lock(struct Lock *lock) {
  // When main runs on a worker, no other context runs C.
  if (__ipu_main_context != 0)
    return;
  unsigned self = __ipu_context();
  if (lock->depth[self]++)
    return;

  lock->choosing[self] = true;
  unsigned mine = 1;
  for (unsigned other = 0; other != NUM_CONTEXTS; ++other) {
    unsigned ticket = lock->ticket[other];
    if (ticket >= mine)
      mine = ticket + 1;
  }
  lock->ticket[self] = mine;
  lock->choosing[self] = false;

  for (unsigned other = 0; other != NUM_CONTEXTS; ++other) {
    while (lock->choosing[other])
      continue;
    unsigned ticket;
    do
      ticket = lock->ticket[other];
    while (ticket && (ticket < mine || (ticket == mine && other < self)));
  }
}

void __ipu_unlock(struct Lock *lock) {
  if (__ipu_main_context != 0)
    return;
  unsigned self = __ipu_context();
  if (--lock->depth[self] == 0)
    lock->ticket[self] = 0;
}
