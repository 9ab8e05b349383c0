//===-- Image.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_IMAGE_H
#define IPU_IMAGE_IMAGE_H

#include "ipu/arch/Architecture.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <mutex>
#include <vector>

namespace ipu {

class GraphMap;

/// An executable for one tile. It is valid, never changes, and can be shared
/// by any number of tiles and threads.
class Image {
public:
  struct Segment {
    uint32_t Address;
    /// In memory. What lies beyond Bytes is zero.
    uint32_t Size;
    llvm::ArrayRef<uint8_t> Bytes;
  };

  struct Range {
    uint32_t Begin;
    /// One past the last byte.
    uint32_t End;
  };

  /// Every error starts with the file's name.
  static llvm::Expected<std::shared_ptr<const Image>>
  create(std::unique_ptr<llvm::MemoryBuffer> Buffer);

  const Architecture &getArchitecture() const { return *Arch; }
  uint32_t getEntry() const { return Entry; }
  /// In tile memory, by rising address, and apart from each other.
  llvm::ArrayRef<Segment> getSegments() const { return Segments; }
  /// The executable sections, or without any the executable segments, by
  /// rising address.
  llvm::ArrayRef<Range> getCodeRanges() const { return CodeRanges; }
  /// The whole ELF file, with its name.
  llvm::MemoryBufferRef getFile() const { return *File; }

  /// A SHA-256 of what is loaded, and so the same with or without symbols.
  const std::string &getDigest() const;

  /// Null unless it is a Poplar graph's, and describes it well.
  const GraphMap *getGraph() const;

  /// Copies out what a freshly loaded tile holds at \p Address.
  void read(uint32_t Address, llvm::MutableArrayRef<uint8_t> Bytes) const;

private:
  explicit Image(std::unique_ptr<llvm::MemoryBuffer> File)
      : File(std::move(File)) {}
  llvm::Error parse();

  std::unique_ptr<llvm::MemoryBuffer> File;
  const Architecture *Arch = nullptr;
  uint32_t Entry = 0;
  std::vector<Segment> Segments;
  std::vector<Range> CodeRanges;
  mutable std::once_flag HasDigest;
  mutable std::string Digest;
  mutable std::once_flag HasGraph;
  mutable std::shared_ptr<const GraphMap> Graph;
};

} // namespace ipu

#endif // IPU_IMAGE_IMAGE_H
