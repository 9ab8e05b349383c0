//===-- HiddenProcess.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_HIDDENPROCESS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_HIDDENPROCESS_H

#include "ipu/analysis/values/Scope.h"
#include "lldb/lldb-forward.h"
#include "lldb/lldb-types.h"
#include <map>

namespace lldb_private::colossus {

class AttachedTiles;
class ProcessColossus;

/// Evaluates expressions with Clang on tiles that need have no process. A
/// parsed expression is tied to one process, so that one is pointed at each
/// tile.
class HiddenProcess {
public:
  /// It serves the tiles that have the module of \p tile.
  static llvm::Expected<std::unique_ptr<HiddenProcess>>
  Create(Debugger &debugger, AttachedTiles &tiles, unsigned tile);

  lldb::ModuleSP GetModule() const;

  llvm::Expected<lldb::ValueObjectSP> Evaluate(const std::string &text,
                                               const ipu::Scope &scope);

private:
  struct Parsed {
    lldb::UserExpressionSP expression;
    std::string error;
  };

  lldb::TargetSP m_target;
  std::shared_ptr<ProcessColossus> m_process;
  std::map<std::tuple<std::string, uint32_t, unsigned, bool>, Parsed> m_parsed;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_HIDDENPROCESS_H
