//===-- StopReport.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Reports on tiles, as text and as JSON.

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPREPORT_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPREPORT_H

#include "GroupRun.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "llvm/Support/JSON.h"

namespace lldb_private::colossus {

class Session;

/// What the symbols of a tile's executable say of an address.
struct CodeLocation {
  uint32_t pc = 0;
  std::string function;
  std::string file;
  uint32_t line = 0;

  static CodeLocation Find(Session &session, unsigned tile, uint32_t pc);
  /// Such as `kernel at a.S:12`.
  std::string ToString() const;
  void AddTo(llvm::json::Object &object) const;
};

/// Prints rows with their columns lined up.
void PrintTable(llvm::ArrayRef<std::vector<std::string>> rows, Stream &stream);

/// Unless \p whole, prints only what fits; returns whether it left any out.
bool PrintGroups(Session &session, llvm::ArrayRef<ipu::TileGroup> groups,
                 bool whole, Stream &stream);
llvm::json::Array ContextsToJSON(unsigned mask);
llvm::json::Array GroupsToJSON(Session &session,
                               llvm::ArrayRef<ipu::TileGroup> groups);

void PrintGroupStop(Session &session, const GroupStop &stop, Stream &stream);
llvm::json::Object GroupStopToJSON(Session &session, const GroupStop &stop);

void PrintAttached(Session &session, const ipu::TileSet &tiles, Stream &stream);

/// Shows the selected process as LLDB does when one stops.
void PrintSelectedProcess(Debugger &debugger, Stream &stream);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPREPORT_H
