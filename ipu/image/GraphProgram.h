//===-- GraphProgram.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_GRAPHPROGRAM_H
#define IPU_IMAGE_GRAPHPROGRAM_H

#include "ipu/arch/Architecture.h"
#include "ipu/vertex/VertexClass.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace ipu {

/// A `.gp` file, from Graphcore's popc or ours: codelets, compiled for each of
/// several targets.
struct GraphProgram {
  struct Target {
    /// A variant has a name of its own, such as `ipu2:cpp`. Graphcore's files
    /// also have the architecture `cpu`.
    std::string Name, Arch;
    /// The bytes of relocatable ELF files.
    std::vector<std::string> Objects;
    /// What Graphcore's popc said of its vertices, less those with codes that
    /// we do not know. Our compiler records its own in the objects.
    std::vector<VertexClass> Vertices;
  };

  std::vector<Target> Targets;

  /// The limit for a file, and for what it unpacks to.
  static constexpr uint64_t MaxSize = uint64_t(1) << 30;
  /// The objects that are written stay below this together, which is Cap'n
  /// Proto's limit for one.
  static constexpr uint64_t MaxWrittenSize = uint64_t(1) << 29;

  /// Every error starts with the file's name.
  static llvm::Expected<GraphProgram> open(llvm::StringRef Path);
  static llvm::Expected<GraphProgram> parse(llvm::MemoryBufferRef Buffer);

  /// The best target that \p Chip can run: one of its own architecture before
  /// an earlier one, and a plain one before a variant.
  llvm::Expected<const Target &> find(const Architecture &Chip) const;

  /// The names of the targets, for a message.
  std::string listTargets() const;

  /// Of the vertices, only such as parse() gives can be written.
  void write(llvm::raw_ostream &OS) const;
};

} // namespace ipu

#endif // IPU_IMAGE_GRAPHPROGRAM_H
