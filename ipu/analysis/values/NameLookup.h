//===-- NameLookup.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds what an unqualified name means at a place in the code, by the rules of
// C++: blocks, then the function, its classes and their bases, the function
// around a lambda, and the namespaces.

#ifndef IPU_ANALYSIS_VALUES_NAMELOOKUP_H
#define IPU_ANALYSIS_VALUES_NAMELOOKUP_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/DWARF/DWARFDie.h"

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace ipu {

struct Meaning {
  enum KindType {
    None,
    /// A variable or parameter of the function.
    Local,
    /// A field of `*this`, or of the object whose `this` a lambda has captured.
    Member,
    /// Anything else that hides a global, such as a class's static member.
    Inner,
    /// It belongs to a call or an object that the function has no link to, as
    /// does a variable that a lambda has not captured.
    Unreachable,
    Global,
    /// The debug information does not say which of several it is.
    Ambiguous,
  };

  KindType Kind = None;
  /// Null if several files define the name, and none is that of the place.
  llvm::DWARFDie Die = {};

  /// Whether it is of use only in frames of this function.
  bool isNear() const {
    return Kind == Local || Kind == Member || Kind == Inner ||
           Kind == Ambiguous;
  }
  bool isType() const;
};

/// The error for a name whose meaning is Ambiguous.
std::string explainAmbiguous(llvm::StringRef Name);

/// A member of a class, or of one of its bases.
struct ClassMember {
  llvm::DWARFDie Die;
  /// Where in the class the part that declares it starts. It is unset for a
  /// virtual base.
  std::optional<uint64_t> Offset;

  static std::optional<ClassMember> find(llvm::DWARFDie Class,
                                         llvm::StringRef Name);
  /// Whether each object has its own.
  bool isField() const;
};

/// The classes and namespaces around \p Die, such as `ns::Grid::`, without the
/// namespaces that are inline or have no name.
std::string getQualifier(llvm::DWARFDie Die);

/// One thread may use it at a time.
class NameLookup {
public:
  explicit NameLookup(llvm::DWARFContext &DWARF) : DWARF(DWARF) {}

  /// In the function that is \p InlineDepth calls out from the innermost at
  /// \p Site.
  Meaning find(llvm::StringRef Name, uint32_t Site, unsigned InlineDepth);
  /// The meaning of `::Name`, preferring the file of \p Site.
  Meaning findGlobal(llvm::StringRef Name, uint32_t Site);
  /// Whether any namespace or class defines \p Name.
  bool hasQualified(llvm::StringRef Name);
  /// Whether any function declares a type as \p Name.
  bool hasLocalType(llvm::StringRef Name);

private:
  class Search;
  struct Definition {
    llvm::DWARFDie Die;
    std::string Qualifier;
  };

  void index();
  void index(llvm::DWARFDie Scope);
  /// Gives a null entry if it cannot choose among several.
  std::optional<llvm::DWARFDie> findDefinition(llvm::StringRef Qualifier,
                                               llvm::StringRef Name,
                                               const llvm::DWARFUnit *Near);
  /// Valid until the next call.
  llvm::ArrayRef<llvm::DWARFDie> getHoisted(llvm::DWARFUnit &Unit);

  llvm::DWARFContext &DWARF;
  bool IsIndexed = false;
  llvm::StringMap<llvm::SmallVector<Definition, 1>> Definitions;
  /// The types and static variables of each unit's functions.
  llvm::DenseMap<const llvm::DWARFUnit *, std::vector<llvm::DWARFDie>> Hoisted;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_NAMELOOKUP_H
