//===-- GraphImage.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_GRAPHIMAGE_H
#define IPU_POPLAR_LOWER_GRAPHIMAGE_H

#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// The executable that some tiles share: their vertices' code, the steps of the
/// programs, and room for what each tile has of its own.
///
/// It is linked twice: once to find the room, and once with its stacks and with
/// the description, which holds the addresses in that room.
class GraphImage {
public:
  GraphImage(Plan &P, CodeletLibrary &Codelets, llvm::ArrayRef<GraphStep> Steps,
             std::vector<unsigned> Tiles);

  llvm::ArrayRef<unsigned> getTiles() const { return Tiles; }
  const llvm::StringMap<uint32_t> &getSymbols() const { return Symbols; }
  /// The bounds of the tiles' own memory.
  std::pair<uint32_t, uint32_t> getRoom() const { return {getBegin(), End}; }
  /// Of code and of the codelets' globals.
  uint32_t getFixedBytes() const {
    return P.getArch().memorySize() - (End - Begin);
  }

  /// Sizes the stacks, and gives the tiles' buffers their addresses. \p First
  /// has the buffer of each tile's slots.
  void allocate(llvm::ArrayRef<unsigned> First);
  /// Returns the file's bytes.
  std::string link(llvm::StringRef DescriptionPath);

private:
  uint32_t getBegin() const;
  std::string emitSource(llvm::StringRef DescriptionPath) const;
  std::string runLinker(llvm::StringRef DescriptionPath,
                        std::vector<std::string> Options);

  Plan &P;
  CodeletLibrary &Codelets;
  const llvm::ArrayRef<GraphStep> Steps;
  const std::vector<unsigned> Tiles;
  llvm::StringMap<uint32_t> Symbols;
  /// The room that there would be with no heap and no stacks.
  uint32_t Begin = 0, End = 0;
  uint32_t StackSize = 0, HeapSize = 0;
};

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_GRAPHIMAGE_H
