//===-- Memory.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_MEMORY_H
#define IPU_SIM_CORE_MEMORY_H

#include "ipu/image/Image.h"
#include "ipu/sim/core/Code.h"
#include "ipu/sim/core/PagePool.h"
#include "llvm/ADT/SmallVector.h"
#include <bitset>
#include <mutex>

namespace ipu::sim {

/// The tables cover the memory of every architecture, so that their bounds are
/// constants in the handlers.
constexpr uint32_t LowestAddress = 0x40000, HighestAddress = 0xe8000;
constexpr unsigned NumPages = (HighestAddress - LowestAddress) / PageSize;
/// Smaller than a page, since a trap makes a tile copy its Ops.
constexpr uint32_t CodePageSize = 1024;
constexpr unsigned NumCodePages = (0x80000 - LowestAddress) / CodePageSize;

struct alignas(16) Page : std::array<uint8_t, PageSize> {};
/// The last two lead an instruction or a bundle on to the next page.
using CodePage = std::array<Op, CodePageSize / 4 + 2>;

class GuardMap;

/// An image as pages of memory and of decoded code, which its tiles share.
class SharedImage {
public:
  /// \p Source may be null, for memory that is all zero.
  SharedImage(const Architecture &Arch, std::shared_ptr<const Image> Source);
  ~SharedImage();

  const Architecture &getArchitecture() const { return Arch; }
  const Image *getImage() const { return Source.get(); }
  /// Null without an image.
  const GuardMap *getGuards() const { return Guards.get(); }
  const Page &getPage(unsigned Index) const;
  /// No instruction of the page reads a byte from this address on.
  uint32_t getCodeEnd(unsigned Index) const;
  /// Decodes the page on first use. Any thread may call this.
  const CodePage &getCode(unsigned Index) const;

private:
  const Architecture &Arch;
  std::shared_ptr<const Image> Source;
  std::unique_ptr<const GuardMap> Guards;
  std::array<std::unique_ptr<Page>, NumPages> Pages;
  mutable std::mutex CodeMutex;
  mutable std::array<std::unique_ptr<CodePage>, NumCodePages> Code;
};

/// The memory of one tile: its program's pages, and copies of those that it has
/// written. The `find` functions are the quick paths, and may return null.
class Memory {
public:
  explicit Memory(std::shared_ptr<const SharedImage> Shared);
  /// The two share their pages until either writes. If \p Other is to be used
  /// again, it needs revokeWrites().
  Memory(const Memory &Other);

  const SharedImage &getShared() const { return *Shared; }
  std::shared_ptr<const SharedImage> share() const { return Shared; }
  /// The size of the pages that this has written, and \p Other does not share.
  size_t getBytesNotIn(const Memory &Other) const;
  /// The size of those that it has had to copy from one, since the last call.
  size_t takeCopiedBytes() { return PageSize * std::exchange(CopiedPages, 0); }

  template <unsigned Size> const uint8_t *findReadable(uint32_t Address) const {
    if (LLVM_UNLIKELY(!isIndexable<Size>(Address) ||
                      !Readable[Address / PageSize]))
      return nullptr;
    return locate(Readable, Address);
  }
  template <unsigned Size> uint8_t *findWritable(uint32_t Address) const {
    if (LLVM_UNLIKELY(!isIndexable<Size>(Address) ||
                      Address < FirstWritable[Address / PageSize]))
      return nullptr;
    return locate(Writable, Address);
  }
  const Op *findCode(uint32_t Address) const {
    uint32_t Offset = Address - LowestAddress;
    if (LLVM_UNLIKELY(Offset & ~(NumCodePages * CodePageSize - 4)))
      return nullptr;
    const Op *Ops = Code[Offset / CodePageSize];
    return LLVM_LIKELY(Ops) ? Ops + Offset % CodePageSize / 4 : nullptr;
  }

  // These take any bytes of tile memory.
  /// Valid up to the end of the page, and until the next write.
  const uint8_t *getBytes(uint32_t Address) const;
  void read(uint32_t Address, llvm::MutableArrayRef<uint8_t> Bytes) const;
  void write(uint32_t Address, llvm::ArrayRef<uint8_t> Bytes);
  uint32_t readWord(uint32_t Address) const;
  void writeWord(uint32_t Address, uint32_t Word);

  /// The decoded instruction at \p Address, which is executable.
  const Op *fetch(uint32_t Address);
  /// The same if it has been decoded. Otherwise it is Undecoded, and stays so.
  const Op *peek(uint32_t Address);
  /// Changes whenever peek() may give something new.
  uint64_t getCodeVersion() const { return CodeVersion; }
  /// Whether the Ops around \p Address, which is executable, are the image's.
  bool sharesCode(uint32_t Address) const {
    return !IsCodeOwned[(Address - LowestAddress) / CodePageSize];
  }
  /// Whether a write here would have to change an Op.
  bool holdsCode(uint32_t Address, uint32_t Size) const;
  /// Makes any run end at \p Address, until that is fetched again.
  void forgetCode(uint32_t Address);

  using PageSet = std::bitset<NumPages>;
  /// The pages that hold any of these bytes, which may lie anywhere.
  static PageSet getPages(uint32_t Address, uint32_t Size);
  /// Keeps these pages, and no longer any others, from the quick paths.
  void watch(const PageSet &Reads, const PageSet &Writes);
  /// Makes findWritable fail everywhere, until the next write.
  void revokeWrites() { FirstWritable.fill(UINT32_MAX); }

private:
  /// The quick paths' tables cover every address of this many bits, so that one
  /// test checks both an index and an alignment.
  static constexpr unsigned AddressBits = 20;
  template <typename Entry>
  using QuickTable = std::array<Entry, (1 << AddressBits) / PageSize>;

  template <unsigned Size> static bool isIndexable(uint32_t Address) {
    return !(Address & (~0u << AddressBits | (Size - 1)));
  }
  static uint8_t *locate(const QuickTable<uintptr_t> &Table, uint32_t Address) {
    auto *Found =
        reinterpret_cast<uint8_t *>(Table[Address / PageSize] + Address);
    __builtin_assume(Found != nullptr);
    return Found;
  }

  uint8_t *ownPage(unsigned Index);
  Op *ownCode(uint32_t Address);
  void mapCode(unsigned Index);
  bool isDecoded(uint32_t Address) const;
  bool readsNextWord(uint32_t Address) const;
  void invalidateWord(uint32_t Address);

  /// What to add to an address to reach its byte. Readable has 0 for none.
  QuickTable<uintptr_t> Readable{}, Writable{};
  /// Past the code of a page that this tile owns and that is not watched.
  QuickTable<uint32_t> FirstWritable;
  std::array<const Op *, NumCodePages> Code{};

  std::shared_ptr<const SharedImage> Shared;
  PageSet HasCode, WatchedReads, WatchedWrites;
  /// The pages in which it has run what the image does not have as code.
  PageSet HasStrayCode;
  uint64_t CodeVersion = 0;
  size_t CopiedPages = 0;
  std::bitset<NumCodePages> IsCodeOwned;
  std::array<std::shared_ptr<Page>, NumPages> Owned;
  llvm::SmallVector<std::unique_ptr<CodePage>, 0> OwnedCode;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_MEMORY_H
