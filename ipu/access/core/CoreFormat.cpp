//===-- CoreFormat.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/core/CoreFormat.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::core;
using namespace llvm;
using support::ulittle32_t;

namespace {
struct RecordHeader {
  ulittle32_t Kind, Size, PackedSize;
};
} // namespace

template <typename T> static StringRef getBytes(const T &Value) {
  return {reinterpret_cast<const char *>(&Value), sizeof(Value)};
}

Error core::damaged(const Twine &Reason) {
  return createStringError("the core file is damaged: " + Reason);
}

Expected<std::string> Record::unpack() const {
  std::string Bytes(Size, 0);
  size_t Found = Size;
  if (Error E = compression::zstd::decompress(
          arrayRefFromStringRef(Packed),
          reinterpret_cast<uint8_t *>(Bytes.data()), Found))
    return damaged("a record cannot be unpacked: " + toString(std::move(E)));
  if (Found != Size)
    return damaged("a record is not of the stated size");
  return Bytes;
}

RecordWriter::RecordWriter(raw_ostream &OS) : OS(OS) {
  writeChecked(Magic);
  writeChecked(getBytes(ulittle32_t(Version)));
}

void RecordWriter::writeChecked(StringRef Bytes) {
  Checksum = crc32(Checksum, arrayRefFromStringRef(Bytes));
  OS << Bytes;
}

void RecordWriter::write(RecordKind Kind, StringRef Bytes) {
  SmallVector<uint8_t, 0> Packed;
  compression::zstd::compress(arrayRefFromStringRef(Bytes), Packed,
                              compression::zstd::BestSpeedCompression);
  RecordHeader Header;
  Header.Kind = uint32_t(Kind);
  Header.Size = Bytes.size();
  Header.PackedSize = Packed.size();
  writeChecked(getBytes(Header));
  writeChecked(toStringRef(Packed));
  OS << getBytes(ulittle32_t(Checksum));
}

static Error truncated() {
  return makeError("the core file is truncated: it ends before its last "
                   "record");
}

static Error checkMagic(StringRef Start) {
  if (Start.empty())
    return makeError("not a core file: it is empty");
  if (!Magic.starts_with(Start))
    return makeError("not the core file of an IPU, as 'ipu core save' and "
                     "'ipu-run --core' write it, or its start is damaged");
  return Error::success();
}

Error core::readRecords(ByteSource Source, function_ref<Error(Record)> Take) {
  std::string Bytes;
  if (Error E = Source(Magic.size()).moveInto(Bytes))
    return E;
  if (Error E = checkMagic(Bytes))
    return E;

  uint32_t Checksum = crc32(arrayRefFromStringRef(Bytes));
  uint64_t Offset = Bytes.size();
  auto Read = [&](size_t Size) -> Error {
    if (Error E = Source(Size).moveInto(Bytes))
      return E;
    Offset += Size;
    Checksum = crc32(Checksum, arrayRefFromStringRef(Bytes));
    return Bytes.size() == Size ? Error::success() : truncated();
  };
  if (Error E = Read(4))
    return E;
  uint32_t Found = support::endian::read32le(Bytes.data());
  if (Found > Version)
    return makeError("the core file has format version {0}, and this release "
                     "reads up to version {1}: use a newer release",
                     Found, Version);
  if (Found == 0)
    return damaged("its format version is 0");

  while (true) {
    uint64_t Start = Offset;
    RecordHeader Header;
    if (Error E = Read(sizeof(Header)))
      return E;
    memcpy(&Header, Bytes.data(), sizeof(Header));
    // Bytes that do not compress grow a little.
    if (Header.Size > LargestRecord || Header.PackedSize > 2 * LargestRecord)
      return damaged(formatv("the record at byte {0} is over the limit of {1} "
                             "bytes",
                             Start, LargestRecord));
    if (Error E = Read(Header.PackedSize))
      return E;
    Record Next{RecordKind(uint32_t(Header.Kind)), Header.Size,
                std::exchange(Bytes, {})};
    uint32_t Wanted = Checksum;
    if (Error E = Read(4))
      return E;
    Checksum = Wanted;
    if (support::endian::read32le(Bytes.data()) != Wanted)
      return damaged(
          formatv("the record at byte {0} has a wrong checksum", Start));
    if (Next.Kind == RecordKind::End)
      break;
    if (Error E = Take(std::move(Next)))
      return E;
  }
  if (Error E = Source(1).moveInto(Bytes))
    return E;
  return Bytes.empty() ? Error::success()
                       : damaged("something follows its last record");
}
