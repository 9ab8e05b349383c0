//===-- Dispatcher.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/Dispatcher.h"
uint64_t ipu::sim::Dispatcher::run(Tile &T, Context &C, uint64_t Fuel) {
  return Fuel;
}
