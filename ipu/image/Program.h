//===-- Program.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_PROGRAM_H
#define IPU_IMAGE_PROGRAM_H

#include "ipu/image/Image.h"
#include <map>
#include <optional>

namespace ipu {

/// What a device runs: one executable for every tile, or a container that gives
/// each tile its own. A container is an `ar` archive with members named
/// `t_N.elf` or `N`, on its own or inside a serialised Poplar executable.
class Program {
public:
  /// The largest file, and the largest that one may unpack to.
  static constexpr uint64_t MaxSize = uint64_t(8) << 30;
  static constexpr uint64_t MaxImageSize = 512 << 20;
  /// Those that are no tile's count too.
  static constexpr unsigned MaxMembers = 200000;
  /// A member `t_N.same` holds the number of a tile whose image N has too.
  static constexpr llvm::StringLiteral AliasSuffix = ".same";

  /// Every error starts with the file's name.
  static llvm::Expected<std::shared_ptr<const Program>>
  open(llvm::StringRef Path);
  static llvm::Expected<std::shared_ptr<const Program>>
  create(std::unique_ptr<llvm::MemoryBuffer> Buffer);

  /// Whether a file that starts with \p Bytes may be a container.
  static bool hasContainerMagic(llvm::StringRef Bytes);

  const Architecture &getArchitecture() const {
    return getFirstImage()->getArchitecture();
  }
  bool isContainer() const { return !Common; }
  /// One more than a container's highest tile, and 1 for an executable.
  unsigned getTileCount() const {
    return Common ? 1 : Members.rbegin()->first + 1;
  }

  /// Null if a container has no member for \p Tile. Members with the same bytes
  /// share an image, which is named like `app.a(t_0.elf)` after the first.
  std::shared_ptr<const Image> getImage(unsigned Tile) const;
  const std::shared_ptr<const Image> &getFirstImage() const {
    return Common ? Common : Members.begin()->second;
  }

  /// Fails if a member would not run on a device of \p TileCount tiles, being
  /// past its end or having no tile's name.
  llvm::Error checkAllRun(unsigned TileCount) const;

private:
  llvm::Error readArchive(llvm::MemoryBufferRef Bytes);

  std::shared_ptr<const Image> Common;
  std::map<unsigned, std::shared_ptr<const Image>> Members;
  /// The first member that is built for a tile, and not named for one.
  std::optional<std::string> Misnamed;
};

} // namespace ipu

#endif // IPU_IMAGE_PROGRAM_H
