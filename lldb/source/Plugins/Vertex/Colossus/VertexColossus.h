//===-- VertexColossus.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_VERTEXCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_VERTEXCOLOSSUS_H

namespace lldb_private {

/// Shows the fields of Poplar's vertices as the numbers that they stand for,
/// through the formatters of the category `poplar`.
class VertexColossus {
public:
  static void Initialize();
  static void Terminate() {}
};

} // namespace lldb_private

#endif // LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_VERTEXCOLOSSUS_H
