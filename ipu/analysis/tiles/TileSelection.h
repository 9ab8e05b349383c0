//===-- TileSelection.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_TILES_TILESELECTION_H
#define IPU_ANALYSIS_TILES_TILESELECTION_H

#include "ipu/access/Device.h"

namespace ipu {

/// The words that stand for a set of tiles: `all`, and the states.
llvm::ArrayRef<llvm::StringRef> tileSetWords();

/// Reads a set of tiles as users write it: `7`, `0-3,7`, `poplar:100` or one of
/// the words, in any letter case. A word chooses among \p Scope.
/// If the caller \p IsToLoad another program, the present one has no say.
llvm::Expected<TileSet> selectTiles(Device &Dev, llvm::StringRef Text,
                                    const TileSet &Scope,
                                    bool IsToLoad = false);

/// Reads `supervisor`, workers such as `0-5`, both with a comma, or `all`, and
/// gives a mask.
llvm::Expected<unsigned> selectContexts(llvm::StringRef Text);

/// Poplar's numbers for \p Tiles. Graphcore's are known for full ipu2 and ipu21
/// chips.
llvm::Expected<TileSet> toPoplarNumbers(Device &Dev, const TileSet &Tiles);

} // namespace ipu

#endif // IPU_ANALYSIS_TILES_TILESELECTION_H
