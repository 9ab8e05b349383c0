//===-- Number.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/Number.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

bool NumberType::isReal() const {
  if (!isPowerOf2_32(Size) || Size > 8)
    return false;
  return Kind == 'b'   ? Size == 1
         : Kind == 'f' ? Size > 1
                       : Kind == 'i' || Kind == 'u';
}

std::string NumberType::getName() const {
  if (Kind == 'b')
    return "bool";
  if (Kind == 'V')
    return "structures";
  return formatv("{0}{1}",
                 Kind == 'i'   ? "int"
                 : Kind == 'u' ? "uint"
                 : Kind == 'f' ? "float"
                               : "complex",
                 8 * Size);
}

Number Number::read(NumberType Type, ArrayRef<uint8_t> Bytes) {
  uint64_t Bits = 0;
  if (Bytes.size() >= sizeof(Bits) && Type.Size <= sizeof(Bits))
    Bits = support::endian::read64le(Bytes.data()) &
           maskTrailingOnes<uint64_t>(8 * Type.Size);
  else
    for (uint8_t Byte : reverse(Bytes.take_front(Type.Size)))
      Bits = Bits << 8 | Byte;
  return {Type, Type.Kind == 'i' ? SignExtend64(Bits, 8 * Type.Size) : Bits};
}

std::vector<Number> Number::readAll(NumberType Type, ArrayRef<uint8_t> Bytes) {
  std::vector<Number> Numbers(Bytes.size() / Type.Size);
  for (auto [Index, N] : enumerate(Numbers))
    N = read(Type, Bytes.slice(Index * Type.Size));
  return Numbers;
}

Number Number::truncate(NumberType Type, uint64_t Bits) {
  unsigned Width = 8 * std::min(Type.Size, 8u);
  return {Type, Type.Kind == 'i' ? SignExtend64(Bits, Width)
                                 : Bits & maxUIntN(Width)};
}

APFloat Number::toAPFloat() const {
  return {Type.Size == 2   ? APFloat::IEEEhalf()
          : Type.Size == 4 ? APFloat::IEEEsingle()
                           : APFloat::IEEEdouble(),
          APInt(8 * Type.Size, Bits)};
}

/// APFloat would take half a minute over the halves that fill a chip.
static double halfToDouble(uint16_t Bits) {
  static const std::vector<float> Values = [] {
    std::vector<float> All;
    for (uint64_t Half = 0; Half <= UINT16_MAX; ++Half)
      All.push_back(Number{{'f', 2}, Half}.toAPFloat().convertToFloat());
    return All;
  }();
  return Values[Bits];
}

double Number::toDouble() const {
  if (Type.Kind == 'f')
    return Type.Size == 2   ? halfToDouble(Bits)
           : Type.Size == 4 ? bit_cast<float>(uint32_t(Bits))
                            : bit_cast<double>(Bits);
  return Type.Kind == 'i' ? double(int64_t(Bits)) : double(Bits);
}

std::string Number::str() const {
  if (Type.Kind == 'b')
    return Bits ? "true" : "false";
  if (Type.Kind != 'f')
    return Type.Kind == 'i' ? std::to_string(int64_t(Bits))
                            : std::to_string(Bits);
  SmallString<32> Text;
  toAPFloat().toString(Text, /*FormatPrecision=*/0,
                       /*FormatMaxPadding=*/6);
  return Text.str().str();
}
