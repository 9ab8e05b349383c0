//===-- Numbers.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/vertex/ElementTypes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include <poplar/Target.hpp>

using namespace poplar;
using namespace poplar::core;
using llvm::APFloat;

static_assert(FLOAT.getCode() == uint8_t(ipu::ElementType::Float) &&
              INT.getCode() == uint8_t(ipu::ElementType::Int));

StringRef Type::toString() const {
  llvm::StringRef Name = ipu::getName(getElementType(*this));
  return {Name.data(), Name.size()};
}

bool Type::isFloatingPoint() const { return !(*this < QUARTER); }

bool Type::requiresMetadata() const { return *this == QUARTER; }

static ipu::NumberType getNumberType(Type Element) {
  return ipu::getNumberType(getElementType(Element));
}

ipu::Number core::readElement(Type From, const void *Bytes) {
  return ipu::Number::read(
      getNumberType(From),
      {static_cast<const uint8_t *>(Bytes), getSize(From)});
}

static ipu::Number readNumber(const Numbers &Values, size_t Index) {
  const uint8_t *Bytes =
      static_cast<const uint8_t *>(Values.First) + Index * Values.Size;
  if (Values.Size > sizeof(double)) {
    double Narrowed = *reinterpret_cast<const long double *>(Bytes);
    return {{'f', 8}, llvm::bit_cast<uint64_t>(Narrowed)};
  }
  return ipu::Number::read(
      {Values.Kind == 'h' ? 'f' : Values.Kind, Values.Size},
      {Bytes, Values.Size});
}

/// As a cast in C++ would, but that a float beyond an integer's range
/// saturates.
static uint64_t castBits(ipu::Number From, ipu::NumberType To) {
  bool IsFloat = From.Type.Kind == 'f', Unused;
  if (To.Kind == 'b')
    return IsFloat ? From.toDouble() != 0 : From.Bits != 0;
  if (To.Kind != 'f' && !IsFloat)
    return From.Bits;
  if (To.Kind != 'f') {
    llvm::APSInt Whole(8 * To.Size, To.Kind == 'u');
    From.toAPFloat().convertToInteger(Whole, APFloat::rmTowardZero, &Unused);
    return Whole.getZExtValue();
  }
  const llvm::fltSemantics &Format = To.Size == 2   ? APFloat::IEEEhalf()
                                     : To.Size == 4 ? APFloat::IEEEsingle()
                                                    : APFloat::IEEEdouble();
  APFloat Value = IsFloat ? From.toAPFloat() : APFloat(Format);
  if (IsFloat)
    Value.convert(Format, APFloat::rmNearestTiesToEven, &Unused);
  else
    Value.convertFromAPInt(llvm::APInt(64, From.Bits), From.Type.Kind == 'i',
                           APFloat::rmNearestTiesToEven);
  return Value.bitcastToAPInt().getZExtValue();
}

static void convertInto(const Numbers &Values, ipu::NumberType To, void *Out) {
  if (To == ipu::NumberType{Values.Kind, Values.Size}) {
    std::copy_n(static_cast<const char *>(Values.First), Values.Count * To.Size,
                static_cast<char *>(Out));
    return;
  }
  for (size_t I = 0; I != Values.Count; ++I) {
    uint64_t Bits = castBits(readNumber(Values, I), To);
    std::memcpy(static_cast<char *>(Out) + I * To.Size, &Bits, To.Size);
  }
}

std::vector<uint8_t> core::convert(Numbers Values, Type To) {
  if (To == QUARTER)
    fail<type_error>("numbers cannot be converted to quarter here");
  std::vector<uint8_t> Bytes(Values.Count * getSize(To));
  convertInto(Values, getNumberType(To), Bytes.data());
  return Bytes;
}

static Numbers readHalves(const void *From, size_t Count) {
  Numbers Halves(static_cast<const uint16_t *>(From), Count);
  Halves.Kind = 'h';
  return Halves;
}

void poplar::copyFloatToDeviceHalf(const Target &, const float *From, void *To,
                                   size_t Count) {
  convertInto({From, Count}, {'f', 2}, To);
}

void poplar::copyDoubleToDeviceHalf(const Target &, const double *From,
                                    void *To, size_t Count) {
  convertInto({From, Count}, {'f', 2}, To);
}

void poplar::copyDeviceHalfToFloat(const Target &, const void *From, float *To,
                                   size_t Count) {
  convertInto(readHalves(From, Count), {'f', 4}, To);
}

void poplar::copyDeviceHalfToDouble(const Target &, const void *From,
                                    double *To, size_t Count) {
  convertInto(readHalves(From, Count), {'f', 8}, To);
}
