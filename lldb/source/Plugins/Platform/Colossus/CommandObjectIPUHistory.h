//===-- CommandObjectIPUHistory.h -------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPUHISTORY_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPUHISTORY_H

#include "CommandObjectIPU.h"
#include "llvm/ADT/FunctionExtras.h"

namespace lldb_private::colossus {

/// A command that needs the history of the selected tile.
class CommandObjectIPUHistory : public CommandObjectIPUDevice {
protected:
  using CommandObjectIPUDevice::CommandObjectIPUDevice;

  /// What the user is looking at. An exited tile has no frame.
  struct Focus {
    unsigned tile = 0;
    unsigned context = ipu::SupervisorContext;
    lldb::StackFrameSP frame;
  };

  /// Fails unless the device has a history, and a tile is selected.
  llvm::Expected<Focus> GetFocus(Session &session);
  /// For a search to call now and then. It shows progress, and fails on Ctrl-C.
  llvm::unique_function<llvm::Error()> MakeMonitor();
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPUHISTORY_H
