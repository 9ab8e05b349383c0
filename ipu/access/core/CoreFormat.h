//===-- CoreFormat.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CORE_COREFORMAT_H
#define IPU_ACCESS_CORE_COREFORMAT_H

// The framing of a core file, which docs/formats.md describes in full: a
// header, and then records, each compressed and checksummed.

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace ipu::core {

constexpr llvm::StringLiteral Magic = "\177IPUCORE";
/// Raise it only for a change that would mislead older readers. They skip the
/// kinds of record and the fields that they do not know.
constexpr uint32_t Version = 1;

enum class RecordKind : uint32_t { End, Facts, Pages };

/// What any record may unpack to.
constexpr uint32_t LargestRecord = 4 << 20;
constexpr uint32_t PagesPerRecord = 64;

/// What all the records of facts may unpack to.
constexpr uint64_t getMostFactBytes(uint64_t Tiles) {
  return (64 << 20) + Tiles * (128 << 10);
}

struct Record {
  RecordKind Kind;
  uint32_t Size;
  std::string Packed;

  llvm::Expected<std::string> unpack() const;
};

class RecordWriter {
public:
  /// Writes the header.
  explicit RecordWriter(llvm::raw_ostream &OS);
  void write(RecordKind Kind, llvm::StringRef Bytes);

private:
  void writeChecked(llvm::StringRef Bytes);

  llvm::raw_ostream &OS;
  uint32_t Checksum = 0;
};

/// Gives the next \p Size bytes of a file, or fewer at its end.
using ByteSource = llvm::function_ref<llvm::Expected<std::string>(size_t Size)>;

/// Checks the framing, and passes on each record but the last.
llvm::Error readRecords(ByteSource Source,
                        llvm::function_ref<llvm::Error(Record)> Take);

llvm::Error damaged(const llvm::Twine &Reason);

} // namespace ipu::core

#endif // IPU_ACCESS_CORE_COREFORMAT_H
