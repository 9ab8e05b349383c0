//===-- DebugTypes.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_DEBUGTYPES_H
#define IPU_ANALYSIS_VALUES_DEBUGTYPES_H

// The numbers, and arrays of numbers, among the types of debug information.

#include "ipu/support/Number.h"
#include "llvm/DebugInfo/DWARF/DWARFDie.h"

namespace ipu {

/// A type without its typedefs and qualifiers.
class DebugType {
public:
  DebugType() = default;
  /// \p Die is no typedef or qualifier.
  explicit DebugType(llvm::DWARFDie Die) : Die(Die) {}
  /// The type of a variable or member, or what a type is made of.
  static DebugType of(llvm::DWARFDie Declaration);

  llvm::DWARFDie getDie() const { return Die; }
  bool is(llvm::dwarf::Tag Tag) const { return Die && Die.getTag() == Tag; }

  /// Pointers and enumerations count as integers.
  std::optional<NumberType> getNumberType() const;
  /// The same, but an enumeration is signed if it is promoted to a signed type.
  std::optional<NumberType> getValueType() const;
  /// Whether it is an enumeration that may or may not be promoted to a signed
  /// type, as far as the debug information says. It then counts as unsigned.
  bool hasUnknownPromotion() const;
  std::optional<uint64_t> getSize() const;
  bool isReference() const {
    return is(llvm::dwarf::DW_TAG_reference_type) ||
           is(llvm::dwarf::DW_TAG_rvalue_reference_type);
  }

  /// What an array holds or a pointer points to.
  DebugType getElement() const;
  uint64_t getExtent() const;
  /// Takes off every dimension, whose extents are added to \p Shape.
  DebugType flatten(std::vector<uint64_t> &Shape) const;

private:
  llvm::DWARFDie getRange(unsigned Index) const;

  llvm::DWARFDie Die;
  /// One entry describes every dimension of an array. These are used up.
  unsigned Dimension = 0;
};

/// The number that the compiler has noted under \p Die as \p Name, which is one
/// of those in ipu/arch/Annotations.h.
std::optional<uint64_t> findAnnotation(llvm::DWARFDie Die,
                                       llvm::StringRef Name);

/// Whether \p Die is of a unit in C++.
bool isInCPlusPlus(llvm::DWARFDie Die);

/// Whether \p Enumerator is an `int`, as in C, and not of its enumeration.
bool isIntEnumerator(llvm::DWARFDie Enumerator);

/// Whether \p Variable is a global or a static one that lies in memory.
bool hasFixedAddress(llvm::DWARFDie Variable);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_DEBUGTYPES_H
