//===-- NameLookup.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/NameLookup.h"
#include "ipu/analysis/values/DebugTypes.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

/// In damaged information, links between entries may form a cycle.
static constexpr unsigned MostLinks = 64;

static bool isClass(DWARFDie Die) {
  return is_contained(
      {DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type},
      Die.getTag());
}

static bool isTypeName(DWARFDie Die) {
  return Die && (isType(Die.getTag()) || Die.getTag() == DW_TAG_typedef ||
                 Die.getTag() == DW_TAG_template_type_parameter);
}

static bool isTemplateParameter(DWARFDie Die) {
  return Die.getTag() == DW_TAG_template_value_parameter ||
         Die.getTag() == DW_TAG_template_type_parameter;
}

/// Whether the scope around \p Die has its enumerators.
static bool isPlainEnum(DWARFDie Die) {
  return Die.getTag() == DW_TAG_enumeration_type && !Die.find(DW_AT_enum_class);
}

/// The entry that stands in the scope to which \p Die belongs.
static DWARFDie getDeclaration(DWARFDie Die) {
  for (Attribute Link : {DW_AT_abstract_origin, DW_AT_specification})
    if (DWARFDie Declaration = Die.getAttributeValueAsReferencedDie(Link))
      Die = Declaration;
  return Die;
}

/// \p Die, or what it brings in if it is a using-declaration.
static DWARFDie getUsed(DWARFDie Die) {
  return Die.getTag() == DW_TAG_imported_declaration
             ? Die.getAttributeValueAsReferencedDie(DW_AT_import)
             : Die;
}

/// What \p Entry declares as \p Name in the scope around it, or null.
static DWARFDie findDeclared(DWARFDie Entry, StringRef Name) {
  if (isPlainEnum(Entry))
    for (DWARFDie Enumerator : Entry.children())
      if (Name == StringRef(Enumerator.getShortName()))
        return Enumerator;
  if (is_contained({DW_TAG_inlined_subroutine, DW_TAG_label}, Entry.getTag()))
    return {};
  DWARFDie Used = getUsed(Entry);
  return Name == StringRef(Used.getShortName()) ? Used : DWARFDie();
}

/// What getQualifier gives for the entries in \p Scope.
static std::string getQualifierIn(DWARFDie Scope) {
  std::string Qualifier;
  for (; Scope && Scope.getParent(); Scope = Scope.getParent())
    if (Scope.getShortName() && !isPlainEnum(Scope) &&
        !Scope.find(DW_AT_export_symbols))
      Qualifier.insert(0, Scope.getShortName() + std::string("::"));
  return Qualifier;
}

std::string ipu::getQualifier(DWARFDie Die) {
  return getQualifierIn(getDeclaration(Die).getParent());
}

bool Meaning::isType() const { return isTypeName(Die); }

bool ClassMember::isField() const {
  return Die.getTag() == DW_TAG_member && !Die.find(DW_AT_declaration);
}

std::optional<ClassMember> ClassMember::find(DWARFDie Class, StringRef Name) {
  // A class comes before its bases, whose members it hides.
  SmallVector<ClassMember> Parts = {{Class, 0}};
  for (size_t Index = 0; Index != Parts.size() && Index != MostLinks; ++Index) {
    auto [Part, Start] = Parts[Index];
    if (!Part)
      continue;
    for (DWARFDie Child : Part.children()) {
      if (DWARFDie Found = findDeclared(Child, Name);
          Found && !isTemplateParameter(Found) && Child == getUsed(Child))
        return ClassMember{Found, Start};
      if (Child.getTag() != DW_TAG_inheritance &&
          (Child.getTag() != DW_TAG_member || Child.getShortName()))
        continue;
      auto Offset = toUnsigned(Child.find(DW_AT_data_member_location));
      Parts.push_back({DebugType::of(Child).getDie(), std::nullopt});
      if (Start && Offset)
        Parts.back().Offset = *Start + *Offset;
    }
  }
  return std::nullopt;
}

void NameLookup::index(DWARFDie Scope) {
  for (DWARFDie Child : Scope.children()) {
    Tag Kind = Child.getTag();
    if (Kind == DW_TAG_namespace || isPlainEnum(Child))
      index(Child);
    if (DWARFDie Origin =
            Child.getAttributeValueAsReferencedDie(DW_AT_abstract_origin))
      OutOfLine[Origin.getDebugInfoEntry()] = Child;
    const char *Name = getUsed(Child).getShortName();
    if (Name && !Child.find(DW_AT_declaration) &&
        !is_contained({DW_TAG_namespace, DW_TAG_base_type}, Kind))
      Definitions[Name].push_back({Child, getQualifier(Child)});
  }
}

void NameLookup::index() {
  if (!std::exchange(IsIndexed, true))
    for (DWARFUnit *Unit : getEntryUnits(DWARF))
      index(Unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false));
}

/// Whether the linker has left the variable out, and so put it at address 0.
static bool isDiscarded(DWARFDie Die) {
  auto Location = toBlock(Die.find(DW_AT_location));
  if (!Location)
    return false;
  DataExtractor Data(*Location, /*IsLittleEndian=*/true, /*AddressSize=*/4);
  uint64_t Offset = 0;
  uint8_t Code = Data.getU8(&Offset);
  if (Code == DW_OP_addr)
    return !Data.getAddress(&Offset);
  if (Code != DW_OP_addrx && Code != DW_OP_GNU_addr_index)
    return false;
  auto Entry =
      Die.getDwarfUnit()->getAddrOffsetSectionItem(Data.getULEB128(&Offset));
  return Entry && !Entry->Address;
}

std::optional<DWARFDie> NameLookup::findDefinition(StringRef Qualifier,
                                                   StringRef Name,
                                                   const DWARFUnit *Near) {
  index();
  auto Named = Definitions.find(Name);
  if (Named == Definitions.end())
    return std::nullopt;

  // In C, a variable may have the name of a structure.
  auto GetRank = [&](DWARFDie Die) {
    return std::pair(!isTypeName(Die), Die.getDwarfUnit() == Near);
  };
  SmallVector<DWARFDie> Best;
  for (const Definition &D : Named->second) {
    DWARFDie Die = getUsed(D.Die);
    if (D.Qualifier != Qualifier || isDiscarded(Die) ||
        (Die != D.Die && D.Die.getDwarfUnit() != Near))
      continue;
    if (!Best.empty() && GetRank(Die) > GetRank(Best.front()))
      Best.clear();
    if (Best.empty() || GetRank(Die) == GetRank(Best.front()))
      Best.push_back(Die);
  }
  if (Best.empty())
    return std::nullopt;
  // Each file repeats a type, and a function may have overloads.
  return Best.size() == 1 || isTypeName(Best.front()) ||
                 Best.front().isSubprogramDIE()
             ? Best.front()
             : DWARFDie();
}

bool NameLookup::hasQualified(StringRef Name) {
  index();
  auto Named = Definitions.find(Name);
  return Named != Definitions.end() &&
         any_of(Named->second,
                [](const Definition &D) { return !D.Qualifier.empty(); });
}

/// Goes outwards from one function.
class NameLookup::Search {
public:
  Search(NameLookup &Names, StringRef Name, uint32_t Site, uint64_t Line,
         const DWARFUnit *Unit)
      : Names(Names), Name(Name), Site(Site), Line(Line), Unit(Unit) {}

  Meaning run(DWARFDie Function);

private:
  void findInBlock(DWARFDie Block);
  Meaning findInFunction(DWARFDie Function);
  Meaning findInClass(DWARFDie Class, bool HasObject);
  Meaning findInNamespace(DWARFDie Namespace);
  void noteDirective(DWARFDie Entry);
  Meaning makeInner(DWARFDie Die);

  NameLookup &Names;
  const StringRef Name;
  const uint32_t Site;
  /// 0 if it is not known.
  const uint64_t Line;
  const DWARFUnit *const Unit;
  /// The qualifiers of the namespaces that `using namespace` has named so far.
  SmallVector<std::string> Directives;
  /// The best of what the function declares, and the entry that declares it.
  DWARFDie Found, Declarer;
};

void NameLookup::Search::noteDirective(DWARFDie Entry) {
  if (Entry.getTag() == DW_TAG_imported_module)
    Directives.push_back(
        getQualifierIn(Entry.getAttributeValueAsReferencedDie(DW_AT_import)));
}

/// A class or another file may only declare a variable.
Meaning NameLookup::Search::makeInner(DWARFDie Die) {
  if (Die && Die.find(DW_AT_declaration) && !Die.isSubprogramDIE() &&
      !isTypeName(Die))
    if (auto Defined = Names.findDefinition(getQualifier(Die), Name, Unit);
        Defined && Defined->find(DW_AT_location))
      Die = *Defined;
  return {Meaning::Inner, Die};
}

// The compiler moves types and static variables out of their blocks. So lines
// decide: of the declarations so far, the latest is in the innermost block.
void NameLookup::Search::findInBlock(DWARFDie Block) {
  DWARFDie Inner;
  for (DWARFDie Child : Block.children()) {
    noteDirective(Child);
    if (Child.getTag() == DW_TAG_lexical_block &&
        Child.addressRangeContainsAddress(Site))
      Inner = Child;
    DWARFDie Die = findDeclared(Child, Name);
    if (!Die)
      continue;
    bool IsAhead = Line && Child.getDeclLine() > Line;
    bool IsAutomatic =
        Child.getTag() == DW_TAG_formal_parameter ||
        (Child.getTag() == DW_TAG_variable && !hasFixedAddress(Child));
    if ((IsAhead && !IsAutomatic) ||
        (Found && isTypeName(Die) && !isTypeName(Found)))
      continue;
    if (!Found || isTypeName(Found) ||
        Child.getDeclLine() > Declarer.getDeclLine() ||
        (IsAutomatic && Block.getTag() == DW_TAG_lexical_block &&
         (Child.getDeclLine() == Declarer.getDeclLine() ||
          Declarer.getTag() == DW_TAG_variable)))
      std::tie(Found, Declarer) = std::pair(Die, Child);
  }
  if (Inner)
    findInBlock(Inner);
}

Meaning NameLookup::Search::findInFunction(DWARFDie Function) {
  findInBlock(Function);
  // An inlined call omits a variable that it has lost, but that is in scope.
  DWARFDie Origin =
      Function.getAttributeValueAsReferencedDie(DW_AT_abstract_origin);
  if (Origin && !Found)
    findInBlock(Origin);
  if (!Found && (Origin || Function.find(DW_AT_inline))) {
    Names.index();
    DWARFDie Copy = Names.OutOfLine.lookup(
        (Origin ? Origin : Function).getDebugInfoEntry());
    if (Copy && Copy != Function)
      findInBlock(Copy);
  }
  if (!Found)
    return {};
  return Found == Declarer &&
                 is_contained({DW_TAG_variable, DW_TAG_formal_parameter},
                              Found.getTag())
             ? Meaning{Meaning::Local, Found}
             : makeInner(Found);
}

Meaning NameLookup::Search::findInClass(DWARFDie Class, bool HasObject) {
  for (DWARFDie Child : Class.children())
    if (isTemplateParameter(Child) && findDeclared(Child, Name))
      return makeInner(Child);
  std::optional<ClassMember> Member = ClassMember::find(Class, Name);
  if (!Member)
    return {};
  if (!Member->isField())
    return makeInner(Member->Die);
  return {HasObject ? Meaning::Member : Meaning::Unreachable, Member->Die};
}

Meaning NameLookup::Search::findInNamespace(DWARFDie Namespace) {
  for (DWARFDie Child : Namespace.children())
    noteDirective(Child);
  std::string Own = getQualifierIn(Namespace);
  if (std::optional<DWARFDie> Die = Names.findDefinition(Own, Name, Unit))
    return Own.empty() && (!*Die || getQualifier(*Die).empty())
               ? Meaning{Meaning::Global, *Die}
               : makeInner(*Die);
  // A directive's names count as those of the first namespace around both.
  for (StringRef Used : Directives)
    if (Used.starts_with(Own))
      if (std::optional<DWARFDie> Die = Names.findDefinition(Used, Name, Unit))
        return makeInner(*Die);
  return {};
}

static bool hasThis(DWARFDie Function) {
  return any_of(getDeclaration(Function).children(), [](DWARFDie Child) {
    return Child.getTag() == DW_TAG_formal_parameter &&
           Child.find(DW_AT_artificial);
  });
}

Meaning NameLookup::Search::run(DWARFDie Function) {
  Meaning Result = findInFunction(Function);
  bool HasObject = hasThis(Function);
  DWARFDie Scope = Function;
  for (unsigned Count = 0; !Result.Kind && Count != MostLinks; ++Count) {
    if (!(Scope = getDeclaration(Scope).getParent()))
      break;
    if (isClass(Scope)) {
      Result = findInClass(Scope, HasObject);
      // Only a lambda has a member of this name.
      HasObject &= ClassMember::find(Scope, "this").has_value();
    } else if (Scope.isSubprogramDIE()) {
      if ((Result = findInFunction(Scope)).Kind == Meaning::Local)
        Result.Kind =
            hasFixedAddress(Result.Die) || Result.Die.find(DW_AT_const_value)
                ? Meaning::Inner
                : Meaning::Unreachable;
    } else if (Scope.getTag() != DW_TAG_lexical_block) {
      Result = findInNamespace(Scope);
    }
  }
  return Result;
}

Meaning NameLookup::find(StringRef Name, uint32_t Site, unsigned InlineDepth) {
  SmallVector<DWARFDie> Functions;
  DWARFUnit *Unit = findEntryUnit(DWARF, Site);
  if (Unit)
    Unit->getInlinedChainForAddress(Site, Functions);
  if (InlineDepth >= Functions.size())
    return findGlobal(Name, Site);

  uint64_t Line =
      InlineDepth
          ? toUnsigned(Functions[InlineDepth - 1].find(DW_AT_call_line), 0)
          : DWARF
                .getLineInfoForAddress(
                    {Site, object::SectionedAddress::UndefSection})
                .Line;
  return Search(*this, Name, Site, Line, Unit).run(Functions[InlineDepth]);
}

Meaning NameLookup::findGlobal(StringRef Name, uint32_t Site) {
  std::optional<DWARFDie> Die =
      findDefinition("", Name, findEntryUnit(DWARF, Site));
  return Die ? Meaning{Meaning::Global, *Die} : Meaning();
}
