//===-- StopActions.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_STOPACTIONS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_STOPACTIONS_H

namespace lldb_private::colossus {

/// Lasts while this thread runs a breakpoint's commands, or stop hooks. If one
/// of those moved a process quietly, LLDB would wait for ever to hear of it.
class StopActions {
public:
  StopActions() { ++g_depth; }
  StopActions(const StopActions &) = delete;
  ~StopActions() { --g_depth; }

  static bool AreRunning() { return g_depth; }

private:
  static inline thread_local unsigned g_depth = 0;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_STOPACTIONS_H
