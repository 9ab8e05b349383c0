//===-- ElementTypes.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_ELEMENTTYPES_H
#define IPU_VERTEX_ELEMENTTYPES_H

#include "ipu/support/Number.h"
#include "ipu/vertex/VertexClass.h"

namespace ipu {

/// A `quarter` counts as its bits.
inline NumberType getNumberType(ElementType Type) {
  // In the order of ElementType.
  static constexpr char Kinds[] = "biiuiuiuiuiuufff";
  return {Kinds[int(Type)], getSize(Type)};
}

} // namespace ipu

#endif // IPU_VERTEX_ELEMENTTYPES_H
