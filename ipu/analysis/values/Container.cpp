//===-- Container.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/Container.h"
#include "ipu/analysis/values/NameLookup.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

static constexpr NumberType Byte = {'u', 1}, Word = {'u', 4};

bool ipu::isScattered(StringRef Template) {
  Template.consume_front("unordered_");
  return is_contained({"deque", "queue", "stack", "list", "forward_list", "map",
                       "multimap", "set", "multiset"},
                      Template);
}

Error ipu::checkNotScattered(StringRef Template) {
  if (!isScattered(Template))
    return Error::success();
  return makeError("the elements of a std::{0} need not be one stretch of "
                   "memory: give the address of one, or put & first for the "
                   "container's own bytes",
                   Template);
}

StringRef ipu::getLibraryTemplate(DebugType Type) {
  DWARFDie Class = Type.getDie();
  if ((!Type.is(DW_TAG_class_type) && !Type.is(DW_TAG_structure_type)) ||
      StringRef(Class.getParent().getShortName()) != "__1" ||
      getQualifier(Class) != "std::")
    return "";
  return StringRef(Class.getShortName()).split('<').first;
}

std::optional<Container> Container::describe(StringRef Template,
                                             uint32_t ElementSize,
                                             std::optional<uint64_t> Extent) {
  if (!Template.consume_front("std::__1::"))
    return std::nullopt;
  auto Kind =
      StringSwitch<std::optional<KindType>>(Template)
          .Case("array", Array)
          .Cases("vector", "valarray", Vector)
          .Cases("span", "basic_string_view", Span)
          .Case("basic_string", String)
          .Cases("optional", "__optional_storage_base", Optional)
          .Cases("unique_ptr", "shared_ptr", "__wrap_iter", Pointer)
          .Case("vector<bool>", Bits)
          .Cases("__bit_reference", "__bit_const_reference", BitReference)
          .Default(std::nullopt);
  if (!Kind || (!ElementSize && Kind != Pointer) || (Kind == Array && !Extent))
    return std::nullopt;
  // The largest is `std::dynamic_extent`.
  bool IsFixed = Kind == Array || (Kind == Span && Extent < UINT32_MAX);
  return Container(*Kind, ElementSize, IsFixed ? Extent : std::nullopt);
}

std::optional<Container> Container::of(DebugType Type, DebugType &Element) {
  StringRef Name = getLibraryTemplate(Type);
  if (Name.empty())
    return std::nullopt;

  DWARFDie Class = Type.getDie(), First;
  std::optional<uint64_t> Extent;
  for (DWARFDie Child : Class.children()) {
    if (Child.getTag() == DW_TAG_template_type_parameter && !First)
      First = Child;
    if (Child.getTag() == DW_TAG_template_value_parameter)
      Extent = toUnsigned(Child.find(DW_AT_const_value));
  }
  Element = DebugType::of(First);
  if (Name == "vector" && Element.getNumberType() == NumberType{'b', 1})
    Name = "vector<bool>";
  if (Name == "__wrap_iter" ||
      (Element.is(DW_TAG_array_type) && !Element.getExtent()))
    Element = Element.getElement();
  return describe(("std::__1::" + Name).str(), Element.getSize().value_or(0),
                  Extent);
}

std::optional<Container::Method> Container::findMethod(StringRef Name) const {
  StringSwitch<std::optional<Method>> Methods(Name);
  if (Kind == BitReference)
    return Methods.Case("operator bool", HasValue).Default(std::nullopt);
  if (isSequence())
    Methods.Cases("data", "c_str", "begin", "cbegin", Data)
        .Cases("end", "cend", End);
  if (isSequence() || Kind == Bits)
    Methods.Cases("size", "length", Size)
        .Case("empty", IsEmpty)
        .Case("front", First)
        .Case("back", Last);
  else
    Methods.Cases("has_value", "operator bool", HasValue)
        .Cases("get", "base", Data)
        .Cases("operator*", "operator->", "value", First);
  if (Kind == Vector)
    Methods.Case("capacity", Capacity);
  if (Kind != Optional)
    Methods.Cases("operator[]", "at", At);
  return Methods.Default(std::nullopt);
}

/// Nothing here can be undefined.
static Term apply(const Term &Left, Operator Op, const Term &Right) {
  return Term::apply(Op, {Left, Right}).value_or(Term());
}

static Term add(const Term &Address, uint32_t Offset) {
  return apply(Address, Operator::Add, Term::word(Offset));
}

/// A condition has no jumps, so both are worked out.
static Term choose(const Term &Flag, const Term &IfSet, const Term &IfClear) {
  Term Difference = apply(IfSet, Operator::Subtract, IfClear);
  return apply(IfClear, Operator::Add,
               apply(Flag, Operator::Multiply, Difference));
}

// A long string has the words {capacity | 1, size, data}. A short one has a
// byte with twice its size, and then its characters.
static Term isLongString(const Term &Object, Container::Loader Load) {
  return apply(Load(Object, Byte), Operator::BitAnd, Term::word(1));
}

Term Container::getData(const Term &Object, Loader Load) const {
  if (Kind == String)
    return choose(isLongString(Object, Load), Load(add(Object, 8), Word),
                  add(Object, ElementSize));
  if (Kind == Bits)
    return apply(Load(Object, Word), Operator::Multiply, Term::word(8));
  return isInline() ? Object : Load(Object, Word);
}

/// A vector has the words {begin, end, end of the room}.
static Term countUpTo(uint32_t Offset, const Term &Object, uint32_t ElementSize,
                      Container::Loader Load) {
  Term Bytes = apply(Load(add(Object, Offset), Word), Operator::Subtract,
                     Load(Object, Word));
  return apply(Bytes, Operator::Divide, Term::word(ElementSize));
}

Term Container::getCount(const Term &Object, Loader Load) const {
  switch (Kind) {
  case Array:
  case Span:
  case Bits:
    return Extent ? Term::word(*Extent) : Load(add(Object, 4), Word);
  case Vector:
    return countUpTo(4, Object, ElementSize, Load);
  case String:
    return choose(isLongString(Object, Load), Load(add(Object, 4), Word),
                  apply(Load(Object, Byte), Operator::Divide, Term::word(2)));
  case Optional:
    return Load(add(Object, ElementSize), Byte);
  case BitReference:
    return apply(Load(Load(Object, Word), Word), Operator::BitAnd,
                 Load(add(Object, 4), Word));
  case Pointer:
    return apply(Load(Object, Word), Operator::NotEqual, Term::word(0));
  }
  llvm_unreachable("unknown container");
}

Expected<Term> Container::getElement(const Term &Object, const Term &Index,
                                     Loader Load) const {
  Term Count = getCount(Object, Load), Exists = Count;
  bool HasSize = isSequence() || Kind == Bits;
  // A string's final null can be read too.
  if (HasSize)
    Exists = apply(
        apply(Index, Operator::GreaterOrEqual, Term::of('i', 4, 0)),
        Operator::And,
        apply(Index, Operator::Less, Kind == String ? add(Count, 1) : Count));
  Term Address =
      apply(getData(Object, Load), Operator::Add,
            apply(Index, Operator::Multiply, Term::word(ElementSize)));
  if (!Exists.isKnown())
    return apply(Address, Operator::Multiply, Exists);
  if (isTrue(Exists.Value))
    return Address;
  if (!HasSize)
    return makeError(Kind == Pointer ? "the pointer is null"
                                     : "the optional has no value");
  return makeError("there is no element {0}: the size is {1}",
                   Index.Value.str(), Count.Value.str());
}

Expected<Term> Container::call(Method M, const Term &Object, const Term &Index,
                               Loader Load) const {
  switch (M) {
  case Size:
    return getCount(Object, Load);
  case Capacity:
    return countUpTo(8, Object, ElementSize, Load);
  case IsEmpty:
  case HasValue:
    return apply(getCount(Object, Load),
                 M == IsEmpty ? Operator::Equal : Operator::NotEqual,
                 Term::word(0));
  case Data:
    return getData(Object, Load);
  case End:
    return apply(getData(Object, Load), Operator::Add,
                 apply(getCount(Object, Load), Operator::Multiply,
                       Term::word(ElementSize)));
  case At:
    return getElement(Object, Index, Load);
  case First:
    return getElement(Object, Term::word(0), Load);
  case Last: {
    Term Count = getCount(Object, Load);
    Term HasAny = apply(Count, Operator::NotEqual, Term::word(0));
    return getElement(Object, apply(Count, Operator::Subtract, HasAny), Load);
  }
  }
  llvm_unreachable("unknown method");
}

Expected<uint32_t> Container::call(Method M, uint32_t Object, int64_t Index,
                                   Reader Read) const {
  std::string Failure;
  auto Load = [&](const Term &Address, NumberType Type) -> Term {
    std::vector<uint8_t> Bytes;
    if (Error E = Read(Address.getAddress(), Type.Size).moveInto(Bytes))
      Failure = toString(std::move(E));
    return {Number::read(Type, Bytes)};
  };
  Expected<Term> Result =
      call(M, Term::word(Object), Term::of('i', 8, Index), Load);
  if (Failure.empty())
    return Result ? Expected<uint32_t>(Result->getAddress())
                  : Result.takeError();
  consumeError(Result.takeError());
  return createStringError(Failure);
}

DebugType ipu::flattenArrays(DebugType Type, std::vector<uint64_t> &Shape) {
  // In damaged information, a type may contain itself.
  constexpr size_t MostDimensions = 64;
  while (Shape.size() < MostDimensions) {
    DebugType Element;
    Type = Type.flatten(Shape);
    std::optional<Container> Layout = Container::of(Type, Element);
    if (!Layout || Layout->getKind() != Container::Array)
      return Type;
    Shape.push_back(*Layout->getExtent());
    Type = Element;
  }
  return {};
}
