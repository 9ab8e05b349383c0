//===-- Stop.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_STOP_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_STOP_H

#include "Protocol.h"
#include "lldb/API/SBThread.h"

namespace lldb_dap::colossus {

/// Why a thread has stopped, in the protocol's terms.
struct Stop {
  /// The reason is empty if the thread has none of its own, as when it waits
  /// at a barrier or has been interrupted.
  static Stop Of(lldb::SBThread thread);

  /// If the chip hangs, selects a tile that is to blame and says so.
  static std::optional<Stop> FindHang();

  /// The body of a response to `exceptionInfo`.
  Object ToExceptionInfo() const;

  llvm::StringRef reason;
  std::string description;
  /// Such as `INVALID_ADDR` or `hang`.
  std::string exception;
  /// The numbers of the `ipu break` and `ipu watch` commands that it has hit.
  std::vector<int64_t> breaks = {}, watches = {};
};

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_STOP_H
