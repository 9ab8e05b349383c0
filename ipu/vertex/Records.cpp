//===-- Records.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/vertex/Records.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace ipu;
using namespace llvm;

static uint64_t readBits(ArrayRef<uint8_t> Bytes, uint32_t Size) {
  support::ulittle64_t Bits(0);
  std::memcpy(&Bits, Bytes.data(), Size);
  return Bits;
}

static void writeBits(uint64_t Value, MutableArrayRef<uint8_t> Bytes,
                      uint32_t Size) {
  support::ulittle64_t Bits(Value);
  std::memcpy(Bytes.data(), &Bits, Size);
}

uint32_t ipu::getAddressAlignment(RecordLayout Layout) {
  switch (Layout) {
  case RecordLayout::ScaledPtr32:
  case RecordLayout::DeltaN:
    return 4;
  case RecordLayout::ScaledPtr64:
    return 8;
  case RecordLayout::ScaledPtr128:
    return 16;
  default:
    return 1;
  }
}

Record ipu::decodeRecord(RecordLayout Layout, const Architecture &Arch,
                         ArrayRef<uint8_t> Bytes) {
  uint64_t Bits = readBits(Bytes, getSize(Layout));
  uint32_t Low = Lo_32(Bits), High = Hi_32(Bits);
  switch (Layout) {
  case RecordLayout::Span:
    return {Low, High};
  case RecordLayout::ShortSpan:
    return {Low & 0xfffff, Low >> 20};
  case RecordLayout::OnePtr:
  case RecordLayout::ScaledPtr64:
  case RecordLayout::ScaledPtr128:
    return {Low * getAddressAlignment(Layout), std::nullopt};
  case RecordLayout::ScaledPtr32:
    return {Arch.MemoryBase + 4 * Low, std::nullopt};
  case RecordLayout::DeltaN:
    return {Arch.MemoryBase + 4 * High, Low >> 20, Low & 0xfffff};
  case RecordLayout::DeltaNElements:
    return {High & 0xffffff, Low >> 24 << 8 | High >> 24, Low & 0xffffff};
  }
  llvm_unreachable("unknown layout");
}

static uint64_t pack(RecordLayout Layout, const Architecture &Arch,
                     const Record &R) {
  uint32_t Count = R.Count.value_or(0);
  switch (Layout) {
  case RecordLayout::Span:
    return Make_64(Count, R.Address);
  case RecordLayout::ShortSpan:
    return Count << 20 | R.Address;
  case RecordLayout::OnePtr:
  case RecordLayout::ScaledPtr64:
  case RecordLayout::ScaledPtr128:
    return R.Address / getAddressAlignment(Layout);
  case RecordLayout::ScaledPtr32:
    return (R.Address - Arch.MemoryBase) / 4;
  case RecordLayout::DeltaN:
    return Make_64((R.Address - Arch.MemoryBase) / 4, Count << 20 | R.Base);
  case RecordLayout::DeltaNElements:
    return Make_64(Count << 24 | R.Address, Count >> 8 << 24 | R.Base);
  }
  llvm_unreachable("unknown layout");
}

Error ipu::encodeRecord(RecordLayout Layout, const Architecture &Arch,
                        const Record &Value, MutableArrayRef<uint8_t> Bytes) {
  uint32_t Most = Layout == RecordLayout::ShortSpan        ? 2047
                  : Layout == RecordLayout::DeltaN         ? 4095
                  : Layout == RecordLayout::DeltaNElements ? 65535
                                                           : UINT32_MAX;
  if (Value.Count > Most)
    return makeError("{0} counts up to {1}, not {2}", getName(Layout), Most,
                     *Value.Count);
  writeBits(pack(Layout, Arch, Value), Bytes, getSize(Layout));
  if (decodeRecord(Layout, Arch, Bytes).Address != Value.Address)
    return makeError("{0} cannot hold the address {1:x}", getName(Layout),
                     Value.Address);
  return Error::success();
}

uint32_t ipu::getRowSize(const VertexField &Field) {
  return Field.Shape == FieldShape::List ? 4 : getSize(Field.RowLayout);
}

/// The bits of a list's offset, and the bytes that it counts in.
static std::pair<unsigned, uint32_t> getOffsetFormat(const VertexField &List) {
  if (List.Layout == RecordLayout::DeltaN)
    return {18, 1};
  return {21 - Log2_32(List.Alignment), List.Alignment};
}

Record ipu::decodeRow(const VertexField &Field, const Architecture &Arch,
                      uint32_t Base, ArrayRef<uint8_t> Bytes) {
  if (Field.Shape != FieldShape::List)
    return decodeRecord(Field.RowLayout, Arch, Bytes);
  auto [Bits, Unit] = getOffsetFormat(Field);
  uint32_t Word = readBits(Bytes, 4);
  return {Base + (Word & maskTrailingOnes<uint32_t>(Bits)) * Unit, Word >> Bits,
          Base};
}

Error ipu::encodeRow(const VertexField &Field, const Architecture &Arch,
                     const Record &Value, MutableArrayRef<uint8_t> Bytes) {
  if (Field.Shape != FieldShape::List)
    return encodeRecord(Field.RowLayout, Arch, Value, Bytes);
  auto [Bits, Unit] = getOffsetFormat(Field);
  uint32_t Count = Value.Count.value_or(0);
  if (!isUIntN(32 - Bits, Count))
    return makeError("a row of this {0} counts up to {1}, not {2}",
                     getName(Field.Layout), maxUIntN(32 - Bits), Count);
  writeBits(Count << Bits | (Value.Address - Value.Base) / Unit, Bytes, 4);
  if (decodeRow(Field, Arch, Value.Base, Bytes).Address != Value.Address)
    return makeError("{0} cannot reach a row at {1:x} from {2:x}",
                     getName(Field.Layout), Value.Address, Value.Base);
  return Error::success();
}
