//===-- ReadCache.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_READCACHE_H
#define IPU_ACCESS_REMOTE_READCACHE_H

#include "ipu/access/RegisterId.h"
#include "ipu/access/TileSet.h"
#include "ipu/arch/Architecture.h"
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace ipu {

/// Registers or memory of a tile that are fetched together.
struct Block {
  /// Without one, it is memory.
  std::optional<RegisterId::File> File;
  unsigned Context = 0;
  /// Addresses, or register indices.
  uint32_t Begin = 0, End = 0;

  /// The block that holds some bytes of tile memory.
  static Block around(uint32_t Address, uint32_t Size);
  static Block around(const Architecture &Arch, unsigned Context,
                      RegisterId Reg);

  /// The indices of those of its registers that exist, in order.
  std::vector<uint32_t> registers(const Architecture &Arch) const;

  auto fields() const { return std::tie(File, Context, Begin, End); }
  bool operator<(const Block &B) const { return fields() < B.fields(); }
  bool operator==(const Block &B) const { return fields() == B.fields(); }
};

/// What has been read from stopped tiles, and guesses at what will be.
///
/// LLDB reads a word at a time and one tile after another. After a stop it
/// reads much the same as after the last, and in one tile the same as in the
/// last.
class ReadCache {
public:
  /// The bytes of \p B, or null. It counts as a use.
  const std::string *find(unsigned Tile, const Block &B);

  void insert(const TileSet &Tiles, const Block &B, std::string Bytes);

  /// Those of \p Readable for which to fetch \p B, which \p Tile lacks. They
  /// are more each time that another tile lacks it.
  TileSet widen(unsigned Tile, const Block &B, const TileSet &Readable);

  /// The tile that was read last, and the small blocks last used in it.
  unsigned focus() const { return Focus; }
  const std::deque<Block> &recent() const { return Recent; }

  void forget(const TileSet &Tiles);
  void forgetAll();

private:
  struct Entry {
    /// Tiles that read the same share their bytes.
    std::map<unsigned, std::shared_ptr<const std::string>> Tiles;
    unsigned LastMiss = 0;
    size_t Reach = 0, HeldBytes = 0;
  };

  std::map<Block, Entry> Entries;
  size_t HeldBytes = 0;
  unsigned Focus = 0;
  std::deque<Block> Recent;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_READCACHE_H
