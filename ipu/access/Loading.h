//===-- Loading.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_LOADING_H
#define IPU_ACCESS_LOADING_H

// Puts a program, which may have an image for each tile, on a device.

#include "ipu/access/Device.h"
#include "ipu/image/Program.h"

namespace ipu {

/// Tiles that have the same image.
struct ImageGroup {
  std::shared_ptr<const Image> Code;
  TileSet Tiles;
};

/// By the images that the tiles have on \p Dev, or would get from \p P. The
/// groups are in the order of their lowest tiles. A tile with no image is in
/// none.
std::vector<ImageGroup> groupByImage(const TileSet &Tiles, Device &Dev);
std::vector<ImageGroup> groupByImage(const TileSet &Tiles, const Program &P);

/// Those of \p Tiles for which \p P has an image.
TileSet getTilesWithImages(const Program &P, const TileSet &Tiles);

/// Loads each of \p Tiles for which \p P has an image. \p Monitor hears now and
/// then which tile is next, and can end the loading with an error.
llvm::Error
loadProgram(Device &Dev, const TileSet &Tiles, const Program &P,
            const std::vector<std::string> &Arguments,
            llvm::function_ref<llvm::Error(unsigned Tile)> Monitor = nullptr);

/// The same for Device::adopt.
llvm::Error adoptProgram(Device &Dev, const TileSet &Tiles, const Program &P);

} // namespace ipu

#endif // IPU_ACCESS_LOADING_H
