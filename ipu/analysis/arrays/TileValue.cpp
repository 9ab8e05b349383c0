//===-- TileValue.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/TileValue.h"
#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/analysis/values/Container.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

static StringRef getName(DebugType Type) {
  return Type.getDie().getShortName();
}

static std::optional<NumberType> getNumPyNumber(DebugType Type) {
  if (getName(Type) == "complex<float>" || getName(Type) == "complex<double>")
    return NumberType{'c', unsigned(Type.getSize().value_or(0))};
  return Type.getNumberType();
}

namespace {
/// Spells a structure as NumPy does in a file: `[('x', '<f4'), ('', '|V4')]`.
/// A field with no name is padding.
class FieldList {
public:
  /// \p Budget is how many more fields there may be.
  static Expected<std::string> of(DebugType Type, unsigned &Budget);

private:
  explicit FieldList(unsigned &Budget) : Budget(Budget) {}
  Error addMembers(DebugType Class, uint64_t Start);
  Error addField(StringRef Name, DebugType Type, uint64_t Offset);
  void padTo(uint64_t Offset);

  unsigned &Budget;
  std::vector<std::string> Items;
  StringSet<> Names;
  uint64_t End = 0;
};
} // namespace

void FieldList::padTo(uint64_t Offset) {
  if (Offset > End)
    Items.push_back(formatv("('', '|V{0}')", Offset - End));
  End = Offset;
}

Error FieldList::addField(StringRef Name, DebugType Type, uint64_t Offset) {
  // A flexible array, or an empty member that shares its place.
  if (!Type.getSize() || Offset < End)
    return Error::success();
  if (!all_of(Name,
              [](char C) { return isAlnum(C) || C == '_' || C == '$'; }) ||
      !Names.insert(Name).second)
    return makeError("NumPy cannot name its member '{0}'", Name);

  std::vector<uint64_t> Shape;
  DebugType Element = flattenArrays(Type, Shape);
  std::string Spelling;
  if (std::optional<NumberType> Number = getNumPyNumber(Element))
    Spelling = formatv("'{0}{1}{2}'", Number->Size == 1 ? '|' : '<',
                       Number->Kind, Number->Size);
  else if (Error E = of(Element, Budget).moveInto(Spelling))
    return E;

  padTo(Offset);
  Items.push_back(formatv("('{0}', {1}{2})", Name, Spelling,
                          Shape.empty() ? "" : ", " + describeShape(Shape)));
  End += *Type.getSize();
  return Error::success();
}

Error FieldList::addMembers(DebugType Class, uint64_t Start) {
  if (!Class.is(DW_TAG_structure_type) && !Class.is(DW_TAG_class_type))
    return makeError("NumPy has no type for {0}",
                     Class.is(DW_TAG_union_type) ? "a union" : "it");
  if (getQualifier(Class.getDie()) == "std::" &&
      !getName(Class).starts_with("pair<"))
    return makeError("it holds a std::{0}", getName(Class).split('<').first);

  for (DWARFDie Child : Class.getDie().children()) {
    if (Child.getTag() != DW_TAG_inheritance &&
        !ClassMember{Child, 0}.isField())
      continue;
    auto Offset = toUnsigned(Child.find(DW_AT_data_member_location));
    if (!Offset || Child.find(DW_AT_bit_size))
      return makeError("NumPy has no type for a bit-field or a virtual base");
    if (!Budget--)
      return makeError("it has too many members");
    DebugType Type = DebugType::of(Child);
    const char *Name = Child.getShortName();
    if (Error E = Name ? addField(Name, Type, Start + *Offset)
                       : addMembers(Type, Start + *Offset))
      return E;
  }
  return Error::success();
}

Expected<std::string> FieldList::of(DebugType Type, unsigned &Budget) {
  FieldList Fields(Budget);
  if (Error E = Fields.addMembers(Type, 0))
    return E;
  Fields.padTo(Type.getSize().value_or(0));
  return "[" + join(Fields.Items, ", ") + "]";
}

/// Such as `deque`, if \p Type is or holds one of the library's classes that
/// keep their data elsewhere. \p Budget is how many more members to look at.
static StringRef findHandle(DebugType Type, unsigned &Budget) {
  std::vector<uint64_t> Shape;
  Type = Type.flatten(Shape);
  DebugType Element;
  std::optional<Container> Layout = Container::of(Type, Element);
  if (Layout && Layout->getKind() == Container::Bits)
    return "vector<bool>";
  StringRef Template = getLibraryTemplate(Type);
  if (isScattered(Template) ||
      (Layout && !Layout->isInline() && !Template.starts_with("__")))
    return Template == "basic_string" ? "string" : Template;

  if (!Type.getDie())
    return "";
  for (DWARFDie Child : Type.getDie().children()) {
    if (!Budget || (Child.getTag() != DW_TAG_inheritance &&
                    !ClassMember{Child, 0}.isField()))
      continue;
    --Budget;
    if (StringRef Found = findHandle(DebugType::of(Child), Budget);
        !Found.empty())
      return Found;
  }
  return "";
}

TileValue TileValue::of(const DataPlace &Place) {
  TileValue Value{Place.Address, Place.getSize()};
  Value.IsIndirect = Place.IsIndirect;
  if (Place.Count)
    Value.Shape = {*Place.Count};
  DebugType Element = flattenArrays(Place.Type, Value.Shape);
  if ((Value.Type = getNumPyNumber(Element)))
    return Value;

  // In damaged information, a type may contain itself.
  unsigned Members = 2000;
  if (StringRef Handle = findHandle(Element, Members); !Handle.empty()) {
    bool IsWhole = Value.Shape.empty() &&
                   getLibraryTemplate(Element) == Handle.split('<').first;
    Value.WhyUnfit = formatv("it {0} a std::{1}, whose own bytes may only "
                             "point to its data",
                             IsWhole ? "is" : "holds", Handle);
    return Value;
  }

  // NumPy refuses a header that is much longer than these allow.
  constexpr size_t LongestFields = 9000;
  unsigned Budget = 500;
  if (Error E = FieldList::of(Element, Budget).moveInto(Value.Fields))
    Value.WhyUntyped = toString(std::move(E));
  else if (Value.Fields.size() > LongestFields)
    Value.WhyUntyped = "it has too many members";
  else
    Value.Type = NumberType{'V', unsigned(Element.getSize().value_or(0))};
  return Value;
}

TileValue TileValue::of(const QuickValue &Numbers) {
  TileValue Value;
  Value.Type = Numbers.Numbers.front().Type;
  Value.Shape = Numbers.Shape;
  Value.Bytes.emplace();
  for (const Number &N : Numbers.Numbers)
    for (unsigned Byte = 0; Byte != N.Type.Size; ++Byte)
      Value.Bytes->push_back(N.Bits >> 8 * Byte);
  Value.Size = Value.Bytes->size();
  return Value;
}
