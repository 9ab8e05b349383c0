//===-- DebugTypes.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/DebugTypes.h"
#include "ipu/arch/Annotations.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

/// In damaged information, a type may contain itself.
static constexpr unsigned DeepestType = 64;

DebugType DebugType::of(DWARFDie Declaration) {
  DebugType Type;
  Type.Die = Declaration;
  for (unsigned Depth = 0; Depth != DeepestType; ++Depth) {
    std::optional<DWARFFormValue> Next = Type.Die.findRecursively(DW_AT_type);
    if (!Next || !(Type.Die = Type.Die.getAttributeValueAsReferencedDie(*Next)))
      break;
    if (!is_contained({DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type,
                       DW_TAG_restrict_type, DW_TAG_atomic_type},
                      Type.Die.getTag()))
      return Type;
  }
  return {};
}

std::optional<NumberType> DebugType::getNumberType() const {
  if (is(DW_TAG_pointer_type))
    return NumberType{'u', 4};
  DWARFDie Base = is(DW_TAG_enumeration_type) ? of(Die).Die : Die;
  unsigned Size = toUnsigned(Base.find(DW_AT_byte_size), 0);
  auto IfSize = [&](char Kind, unsigned Least, unsigned Most) {
    return isPowerOf2_32(Size) && Size >= Least && Size <= Most
               ? std::optional(NumberType{Kind, Size})
               : std::nullopt;
  };
  switch (toUnsigned(Base.find(DW_AT_encoding), 0)) {
  case DW_ATE_boolean:
    return IfSize('b', 1, 1);
  case DW_ATE_float:
    return IfSize('f', 2, 8);
  case DW_ATE_complex_float:
    return IfSize('c', 8, 16);
  case DW_ATE_signed:
  case DW_ATE_signed_char:
    return IfSize('i', 1, 8);
  case DW_ATE_unsigned:
  case DW_ATE_unsigned_char:
  case DW_ATE_UTF:
    return IfSize('u', 1, 8);
  }
  return std::nullopt;
}

/// Whether \p Type is an enumeration whose promotion is signed unless its
/// underlying type is fixed. One that the compiler has chosen is no typedef,
/// and no wider than it has to be.
static bool isSignedUnlessFixed(DebugType Type) {
  DWARFDie Die = Type.getDie();
  if (!Type.is(DW_TAG_enumeration_type) || Die.find(DW_AT_enum_class) ||
      !isInCPlusPlus(Die))
    return false;
  uint64_t Bits = 0;
  for (DWARFDie Child : Die.children())
    if (Child.getTag() == DW_TAG_enumerator)
      Bits |= toUnsigned(Child.find(DW_AT_const_value), 0);
  NumberType Chosen{'u', isUInt<32>(Bits) ? 4u : 8u};
  return Type.getNumberType() == Chosen && isUIntN(8 * Chosen.Size - 1, Bits) &&
         Die.getAttributeValueAsReferencedDie(DW_AT_type) ==
             DebugType::of(Die).getDie();
}

std::optional<NumberType> DebugType::getValueType() const {
  std::optional<NumberType> Type = getNumberType();
  if (isSignedUnlessFixed(*this) &&
      findAnnotation(Die, annotation::FixedType) == 0u)
    Type->Kind = 'i';
  return Type;
}

bool DebugType::hasUnknownPromotion() const {
  return isSignedUnlessFixed(*this) &&
         !findAnnotation(Die, annotation::FixedType);
}

DWARFDie DebugType::getRange(unsigned Index) const {
  for (DWARFDie Child : Die.children())
    if (Child.getTag() == DW_TAG_subrange_type && !Index--)
      return Child;
  return {};
}

uint64_t DebugType::getExtent() const {
  DWARFDie Range = getRange(Dimension);
  return toUnsigned(Range.find(DW_AT_count),
                    toUnsigned(Range.find(DW_AT_upper_bound), -1) + 1);
}

DebugType DebugType::getElement() const {
  if (!is(DW_TAG_array_type) || !getRange(Dimension + 1))
    return of(Die);
  DebugType Row = *this;
  ++Row.Dimension;
  return Row;
}

DebugType DebugType::flatten(std::vector<uint64_t> &Shape) const {
  DebugType Type = *this;
  for (; Type.is(DW_TAG_array_type); Type = Type.getElement()) {
    if (Shape.size() > DeepestType)
      return {};
    Shape.push_back(Type.getExtent());
  }
  return Type;
}

std::optional<uint64_t> DebugType::getSize() const {
  std::vector<uint64_t> Shape;
  DebugType Element = flatten(Shape);
  uint64_t Size = Element.is(DW_TAG_pointer_type)
                      ? 4
                      : toUnsigned(Element.Die.find(DW_AT_byte_size), 0);
  for (uint64_t Extent : Shape)
    Size = SaturatingMultiply(Size, Extent);
  return Size ? std::optional(Size) : std::nullopt;
}

std::optional<uint64_t> ipu::findAnnotation(DWARFDie Die, StringRef Name) {
  for (DWARFDie Child : Die.children())
    if (Child.getTag() == DW_TAG_LLVM_annotation &&
        Name == StringRef(Child.getShortName()))
      return toUnsigned(Child.find(DW_AT_const_value));
  return std::nullopt;
}

bool ipu::isInCPlusPlus(DWARFDie Die) {
  return isCPlusPlus(SourceLanguage(
      toUnsigned(Die.getDwarfUnit()->getUnitDIE().find(DW_AT_language), 0)));
}

bool ipu::isIntEnumerator(DWARFDie Enumerator) {
  std::optional<DWARFFormValue> Value = Enumerator.find(DW_AT_const_value);
  return Value && !isInCPlusPlus(Enumerator) &&
         findAnnotation(Enumerator.getParent(), annotation::FixedType) != 1u &&
         (Value->getForm() == DW_FORM_sdata
              ? isInt<32>(Value->getRawUValue())
              : isUInt<31>(Value->getRawUValue()));
}

bool ipu::hasFixedAddress(DWARFDie Variable) {
  auto Location = toBlock(Variable.find(DW_AT_location));
  return Location && !Location->empty() &&
         is_contained<unsigned>({DW_OP_addr, DW_OP_addrx, DW_OP_GNU_addr_index},
                                Location->front());
}
