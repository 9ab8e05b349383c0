//===-- WireEnums.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Wire.h"

using namespace ipu;

// An enumerator that WireEnums.def lacks fails to compile here. So does one
// whose number has changed, since masks and keys of registers hold it too.
#pragma GCC diagnostic error "-Wswitch"

#define ENUM(Ours, Theirs, What)                                               \
  wire::Theirs ipu::toWire(Ours Value) {                                       \
    using Enum = Ours;                                                         \
    switch (Value) {
#define VALUE(Ours, Theirs)                                                    \
  case Enum::Ours:                                                             \
    static_assert(int(Enum::Ours) == wire::Theirs);                            \
    return wire::Theirs;
#define END_ENUM                                                               \
  }                                                                            \
  llvm_unreachable("unknown enumerator");                                      \
  }
#include "ipu/access/remote/WireEnums.def"

#define ENUM(Ours, Theirs, What)                                               \
  Ours WireReader::read(wire::Theirs Value) {                                  \
    using Enum = Ours;                                                         \
    const char *Name = What;                                                   \
    switch (Value) {
#define VALUE(Ours, Theirs)                                                    \
  case wire::Theirs:                                                           \
    return Enum::Ours;
#define END_ENUM                                                               \
  default:                                                                     \
    check(false, Name);                                                        \
    return {};                                                                 \
    }                                                                          \
    }
#include "ipu/access/remote/WireEnums.def"
