//===-- ColossusFields.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_AST_COLOSSUSFIELDS_H
#define CLANG_LIB_AST_COLOSSUSFIELDS_H

// What the types of <poplar/Vertex.hpp> mean. The compiler and the debugger
// both read them here.

#include "ipu/vertex/VertexClass.h"
#include "clang/AST/CharUnits.h"
#include "clang/AST/Decl.h"
#include "llvm/Support/Error.h"

namespace ipu {
struct Architecture;
} // namespace ipu

namespace clang::colossus {

/// Gives nothing unless \p Ty is a class that derives from a vertex's base.
std::optional<ipu::VertexKind> getVertexKind(QualType Ty);

/// Whether \p Ty is an edge, a vector, or a row of a list.
bool isFieldClass(QualType Ty);

/// Describes a field of type \p Ty at offset 0, or says why Poplar refuses it.
llvm::Expected<ipu::VertexField> describeField(QualType Ty,
                                               const ipu::Architecture &Arch);

/// A `DELTAN` record starts at a word, and yet has no tail padding. No C++ type
/// is both, so its field is given more alignment than its type has.
CharUnits getLeastAlignment(const FieldDecl &Field);

} // namespace clang::colossus

#endif // CLANG_LIB_AST_COLOSSUSFIELDS_H
