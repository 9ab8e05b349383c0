//===-- Breakpoints.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_BREAKPOINTS_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_BREAKPOINTS_H

#include "Stop.h"
#include <map>

namespace lldb_dap::colossus {

/// The editor's breakpoints, each of which is an `ipu break` or an `ipu watch`.
class Breakpoints {
public:
  /// Serves any of the four requests that replace a list of breakpoints.
  Reply Set(llvm::StringRef command, Object &arguments);

  /// Sets them all on a new connection, and tells the editor where they are.
  void SetAgain();

  /// The editor's ids for those that \p stop has hit.
  Array FindHits(const Stop &stop) const;

private:
  struct Breakpoint {
    void Place();
    Object ToJSON() const;

    int64_t id = 0;
    /// `ipu break` or `ipu watch`, and its arguments unless they are bad.
    std::string command, arguments;
    /// The source file, if the editor gave one, and the line in it.
    std::string path;
    int64_t line = 0;
    /// The command's own number for it, or 0 if it is not set.
    int64_t number = 0;
    /// What the editor is told of its place, or of why it has none.
    Object status;
  };

  /// By request and source file.
  std::map<std::pair<std::string, std::string>, std::vector<Breakpoint>>
      m_lists;
  int64_t m_last_id = 0;
};

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_BREAKPOINTS_H
