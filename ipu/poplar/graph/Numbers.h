//===-- Numbers.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Numbers between the host's types and a tile's.

#ifndef IPU_POPLAR_GRAPH_NUMBERS_H
#define IPU_POPLAR_GRAPH_NUMBERS_H

#include "ipu/support/Number.h"
#include "ipu/vertex/VertexClass.h"
#include <poplar/TypeTraits.hpp>

namespace poplar::core {

inline ipu::ElementType getElementType(Type Element) {
  return ipu::ElementType(Element.getCode());
}
inline Type getType(ipu::ElementType Element) { return Type(uint8_t(Element)); }
inline uint32_t getSize(Type Element) {
  return ipu::getSize(getElementType(Element));
}

/// The bytes that \p Values have as elements of type \p To.
std::vector<uint8_t> convert(Numbers Values, Type To);

/// The element of type \p From at \p Bytes.
ipu::Number readElement(Type From, const void *Bytes);

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_NUMBERS_H
