//===-- VertexScope.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_VERTEXSCOPE_H
#define LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_VERTEXSCOPE_H

#include "lldb/Core/ValueObject.h"

namespace lldb_private::colossus {

/// The value of \p variable if it is a vertex's `this` that the compiler has
/// lost, and otherwise null. It is the state that the entry was started with.
lldb::ValueObjectSP RecoverVertex(ValueObject &variable, StackFrame &frame);

/// What names mean in a frame, once the running vertex is taken into account.
/// It is `this` where there is no other, and its fields stand behind all other
/// names.
class VertexScope {
public:
  explicit VertexScope(StackFrame &frame)
      : m_frame(frame), m_variables(frame.GetInScopeVariableList(false)) {}

  struct Meaning {
    lldb::ValueObjectSP value;
    /// Whether LLDB would miss it, or find it unavailable.
    bool is_supplied = false;
    /// An expression for it that Clang understands in this frame.
    std::string spelling;
  };

  /// The value is null if \p name is no local, member or field.
  Meaning Find(llvm::StringRef name) const;

private:
  lldb::ValueObjectSP FindLocal(llvm::StringRef name) const;

  StackFrame &m_frame;
  const lldb::VariableListSP m_variables;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_VERTEXSCOPE_H
