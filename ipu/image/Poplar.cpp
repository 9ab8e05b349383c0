//===-- Poplar.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/Poplar.h"
#include "ipu/image/ArchiveChecker.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/Endian.h"
#include <lz4frame.h>

using namespace ipu;
using namespace llvm;

namespace {
struct Header {
  char Magic[7];
  char Version;
  support::ulittle64_t ArchiveSize, PackedArchiveSize;
  support::ulittle64_t MetadataSize, PackedMetadataSize;
};
} // namespace

bool ipu::isPoplarExecutable(StringRef Bytes) {
  return Bytes.starts_with("GC_EXE_");
}

static Error damaged(const Twine &Reason) {
  return makeError("the Poplar executable is truncated or damaged: {0}",
                   Reason.str());
}

/// Memory grows with what has been unpacked, and not with what a header claims.
static Expected<std::string> unpackFrames(StringRef Packed, uint64_t Size) {
  LZ4F_dctx *Context;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&Context, LZ4F_VERSION)))
    return makeError("out of memory");
  auto Free = make_scope_exit([&] { LZ4F_freeDecompressionContext(Context); });

  std::string Unpacked;
  std::vector<char> Block(1 << 16);
  size_t Wanted = 0;
  ArchiveChecker Checker;
  while (!Packed.empty() || Wanted) {
    size_t Read = Packed.size(), Written = Block.size();
    Wanted = LZ4F_decompress(Context, Block.data(), &Written, Packed.data(),
                             &Read, nullptr);
    if (LZ4F_isError(Wanted))
      return damaged(Twine("LZ4 reports ") + LZ4F_getErrorName(Wanted));
    if (!Read && !Written)
      return damaged("an LZ4 frame has no end");
    Packed = Packed.drop_front(Read);
    Unpacked.append(Block.data(), Written);
    if (Unpacked.size() > Size)
      break;
    // Gigabytes of something else are refused at their start.
    if (!StringRef(object::ArchiveMagic).starts_with(Unpacked.substr(0, 8)))
      return makeError("the Poplar executable holds no archive");
    if (Error E = Checker.checkSoFar(Unpacked))
      return E;
  }
  if (Unpacked.size() != Size)
    return damaged("its archive is not of the stated size");
  return Unpacked;
}

Expected<std::string> ipu::unpackPoplarArchive(StringRef File,
                                               uint64_t MaxSize) {
  if (File.size() < sizeof(Header))
    return damaged("it ends inside the header");
  const auto &Head = *reinterpret_cast<const Header *>(File.data());
  if (Head.Version != '3')
    return makeError("only version 3 of Poplar's executables can be read, and "
                     "this is another");
  if (Head.ArchiveSize > MaxSize)
    return makeError("unpacks to {0} bytes, and can have at most {1}",
                     uint64_t(Head.ArchiveSize), MaxSize);
  StringRef Rest = File.drop_front(sizeof(Header));
  if (Head.PackedArchiveSize > Rest.size() ||
      Head.PackedMetadataSize > Rest.size() - Head.PackedArchiveSize)
    return damaged("it is shorter than its header says");
  return unpackFrames(Rest.take_front(Head.PackedArchiveSize),
                      Head.ArchiveSize);
}
