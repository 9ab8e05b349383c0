//===-- ColossusVertices.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_SEMA_COLOSSUSVERTICES_H
#define CLANG_LIB_SEMA_COLOSSUSVERTICES_H

namespace clang {
class Sema;

namespace colossus {

/// Gives each Poplar vertex of the translation unit its entry and description.
void defineVertices(Sema &S);

} // namespace colossus
} // namespace clang

#endif // CLANG_LIB_SEMA_COLOSSUSVERTICES_H
