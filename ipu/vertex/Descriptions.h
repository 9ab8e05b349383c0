//===-- Descriptions.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_DESCRIPTIONS_H
#define IPU_VERTEX_DESCRIPTIONS_H

// Objects and executables describe vertices in sections that are not loaded.
// Each holds JSON objects that end in a null character: see docs/formats.md.

#include "ipu/vertex/PlacedVertex.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace ipu {

constexpr llvm::StringLiteral VertexClassSection = ".colossus.vertices";
constexpr llvm::StringLiteral PlacedVertexSection = ".colossus.placement";

/// The assembly that puts a description in its section.
std::string emitDescription(const VertexClass &Class);
std::string emitDescription(const PlacedVertex &Vertex);

/// Reads the contents of such a section.
llvm::Expected<std::vector<VertexClass>>
parseVertexClasses(llvm::StringRef Section);
llvm::Expected<std::vector<PlacedVertex>>
parsePlacedVertices(llvm::StringRef Section);

/// Reads an ELF file, which may have none.
llvm::Expected<std::vector<VertexClass>>
readVertexClasses(llvm::MemoryBufferRef File);
llvm::Expected<std::vector<PlacedVertex>>
readPlacedVertices(llvm::MemoryBufferRef File);

} // namespace ipu

#endif // IPU_VERTEX_DESCRIPTIONS_H
