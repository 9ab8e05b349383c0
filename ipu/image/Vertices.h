//===-- Vertices.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_VERTICES_H
#define IPU_IMAGE_VERTICES_H

#include "ipu/vertex/PlacedVertex.h"

namespace ipu {

class Image;

/// Every vertex that \p Program may run on \p Tile, which is numbered within
/// its device. A damaged description gives none.
std::vector<PlacedVertex> findVertices(const Image &Program, unsigned Tile);

} // namespace ipu

#endif // IPU_IMAGE_VERTICES_H
