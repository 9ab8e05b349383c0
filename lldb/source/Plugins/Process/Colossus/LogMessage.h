//===-- LogMessage.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LOGMESSAGE_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LOGMESSAGE_H

#include "Plugins/Process/Colossus/Session/Inspector.h"

namespace lldb_private::colossus {

/// What a breakpoint prints instead of stopping: text with expressions in
/// braces, such as `x is {x}`. A backslash makes a brace plain text.
class LogMessage {
public:
  explicit LogMessage(llvm::StringRef text);

  const std::string &GetText() const { return m_text; }

  /// One line, for a context that has hit the breakpoint.
  std::string Format(Inspector &inspector, unsigned tile,
                     const ipu::TileStatus &status, unsigned context) const;

private:
  std::string m_text;
  /// Each expression, with the plain text before it.
  std::vector<std::pair<std::string, TileExpression>> m_parts;
  std::string m_tail;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LOGMESSAGE_H
