//===-- NameLookup.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/NameLookup.h"
#include "ipu/analysis/values/DebugTypes.h"
#include "ipu/analysis/values/LocalScopes.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FormatVariadic.h"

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

std::string ipu::explainAmbiguous(StringRef Name) {
  return formatv("the debug information does not say which '{0}' is in scope "
                 "here; write '::{0}' for a global, or rebuild the program if "
                 "an older compiler made it",
                 Name);
}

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

ArrayRef<DWARFDie> NameLookup::getHoisted(DWARFUnit &Unit) {
  auto [Place, IsNew] = Hoisted.try_emplace(&Unit);
  if (IsNew)
    for (const DWARFDebugInfoEntry &Entry : Unit.dies())
      if (isHoisted({&Unit, &Entry}))
        Place->second.emplace_back(&Unit, &Entry);
  return Place->second;
}

bool NameLookup::hasLocalType(StringRef Name) {
  return any_of(getEntryUnits(DWARF), [&](DWARFUnit *Unit) {
    return any_of(getHoisted(*Unit), [&](DWARFDie Entry) {
      return isTypeName(findDeclared(Entry, Name));
    });
  });
}

/// Goes outwards from one function.
class NameLookup::Search {
public:
  /// In C, only \p SeesTags lets a function's `struct n` hide a name.
  Search(NameLookup &Names, StringRef Name, uint32_t Site, SourcePoint Point,
         DWARFUnit &Unit, bool SeesTags)
      : Names(Names), Name(Name), Site(Site), Point(Point), Unit(&Unit),
        SeesTags(SeesTags) {}

  Meaning run(DWARFDie Function);

private:
  /// The entries of one function that declare the name.
  struct Candidates {
    /// Of those that stand in their blocks, the innermost that has been
    /// declared so far, and the innermost that has not.
    DWARFDie Placed, Ahead;
    SmallVector<DWARFDie, 2> Visible, Doubtful;
  };

  void findInBlock(DWARFDie Block, Candidates &Found);
  void findInOtherBlocks(DWARFDie Block, bool WantsVariables,
                         Candidates &Found);
  void findHoisted(DWARFDie Function, Candidates &Found);
  Meaning findInFunction(DWARFDie Function, bool IsOuter);
  Meaning findInClass(DWARFDie Class, bool HasObject);
  Meaning findInNamespace(DWARFDie Namespace);
  void noteDirective(DWARFDie Entry);
  Meaning makeInner(DWARFDie Die);
  Meaning makeLocal(DWARFDie Entry, bool IsOuter);

  NameLookup &Names;
  const StringRef Name;
  const uint32_t Site;
  const SourcePoint Point;
  DWARFUnit *const Unit;
  const bool SeesTags;
  /// The qualifiers of the namespaces that `using namespace` has named so far.
  SmallVector<std::string> Directives;
  /// What may or may not hide all that is further out.
  SmallVector<Meaning, 2> Doubts;
  /// A variable that is yet to be declared. It counts if nothing else does.
  Meaning LastResort;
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

/// \p IsOuter if \p Entry is of the function around a lambda or a local class.
Meaning NameLookup::Search::makeLocal(DWARFDie Entry, bool IsOuter) {
  DWARFDie Die = findDeclared(Entry, Name);
  if (Die != Entry ||
      !is_contained({DW_TAG_variable, DW_TAG_formal_parameter}, Die.getTag()))
    return makeInner(Die);
  // An `extern` declaration names a variable of the namespace around it.
  if (Die.find(DW_AT_declaration)) {
    for (unsigned Count = 0; Count != MostLinks; ++Count)
      if (Die && Die.getParent() && Die.getTag() != DW_TAG_namespace)
        Die = getDeclaration(Die).getParent();
    Meaning Outside = Die ? findInNamespace(Die) : Meaning();
    return Outside.Kind ? Outside : Meaning{Meaning::Unreachable, Entry};
  }
  if (!IsOuter)
    return {Meaning::Local, Die};
  return {isHoisted(Die) || Die.find(DW_AT_const_value) ? Meaning::Inner
                                                        : Meaning::Unreachable,
          Die};
}

void NameLookup::Search::findInBlock(DWARFDie Block, Candidates &Found) {
  DWARFDie Inner;
  for (DWARFDie Child : Block.children()) {
    noteDirective(Child);
    if (Child.getTag() == DW_TAG_lexical_block &&
        Child.addressRangeContainsAddress(Site))
      Inner = Child;
    if (findDeclared(Child, Name) && !isHoisted(Child))
      (Point.isBefore(Child) ? Found.Ahead : Found.Placed) = Child;
  }
  if (Inner)
    findInBlock(Inner, Found);
}

/// For a function whose blocks cannot be told apart by the site's address.
void NameLookup::Search::findInOtherBlocks(DWARFDie Function,
                                           bool WantsVariables,
                                           Candidates &Found) {
  SmallVector<DWARFDie> Blocks = {Function};
  while (!Blocks.empty()) {
    DWARFDie Block = Blocks.pop_back_val();
    for (DWARFDie Child : Block.children()) {
      if (Child.getTag() == DW_TAG_lexical_block)
        Blocks.push_back(Child);
      else if (Block != Function && Child != Found.Placed &&
               (WantsVariables || Child != getUsed(Child)) &&
               findDeclared(Child, Name) && !Point.isBefore(Child))
        Found.Doubtful.push_back(Child);
    }
  }
}

/// The entry that \p Function shares with its inlined copies.
static DWARFDie getOrigin(DWARFDie Function) {
  DWARFDie Origin =
      Function.getAttributeValueAsReferencedDie(DW_AT_abstract_origin);
  return Origin ? Origin : Function;
}

/// Whether \p Entry is under another version of \p Function. A constructor has
/// several, and so has a function that is compiled for several modes.
static bool isOfOtherVersion(DWARFDie Entry, DWARFDie Function) {
  DWARFDie Owner = Entry.getParent();
  // Nothing else is left of a version that has no code.
  if (!Owner.getShortName())
    return hasKnownScope(Entry) &&
           Entry.getDeclLine() >= Function.getDeclLine();
  return StringRef(Owner.getShortName()) ==
             StringRef(Function.getShortName()) &&
         Owner.getDeclLine() == Function.getDeclLine() &&
         getQualifier(Owner) == getQualifier(Function);
}

void NameLookup::Search::findHoisted(DWARFDie Function, Candidates &Found) {
  SmallVector<DWARFDie> Own, Others;
  for (DWARFDie Entry : Names.getHoisted(*Unit)) {
    DWARFDie Die = findDeclared(Entry, Name);
    if (!Die ||
        (!SeesTags && isTypeName(Die) && Die.getTag() != DW_TAG_typedef))
      continue;
    if (getOrigin(Entry.getParent()) == getOrigin(Function))
      Own.push_back(Entry);
    else if (isOfOtherVersion(Entry, Function))
      Others.push_back(Entry);
  }
  for (DWARFDie Entry : Own.empty() ? Others : Own)
    if (std::optional<bool> Sees = Point.sees(Entry); Sees != false)
      (Sees ? Found.Visible : Found.Doubtful).push_back(Entry);
}

Meaning NameLookup::Search::findInFunction(DWARFDie Function, bool IsOuter) {
  Candidates Found;
  findInBlock(Function, Found);
  // An inlined call omits a variable that it has lost, but that is in scope.
  DWARFDie Origin = getOrigin(Function);
  if (Origin != Function && !Found.Placed && !Found.Ahead)
    findInBlock(Origin, Found);
  if (IsOuter ? !Function.addressRangeContainsAddress(Site)
              : Origin != Function)
    findInOtherBlocks(Origin, /*WantsVariables=*/IsOuter, Found);
  findHoisted(Function, Found);
  if (Found.Placed)
    Found.Visible.push_back(Found.Placed);

  for (DWARFDie Entry : Found.Visible) {
    auto IsHidden = [&](DWARFDie Other) {
      return Other == Entry || isDeclaredAfter(Entry, Other);
    };
    if (all_of(Found.Visible, IsHidden) && all_of(Found.Doubtful, IsHidden))
      return makeLocal(Entry, IsOuter);
  }
  if (!Found.Visible.empty())
    return {Meaning::Ambiguous};
  for (DWARFDie Entry : Found.Doubtful)
    Doubts.push_back(makeLocal(Entry, IsOuter));
  if (Found.Ahead && !IsOuter)
    LastResort = makeLocal(Found.Ahead, IsOuter);
  return {};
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
  Meaning Result = findInFunction(Function, /*IsOuter=*/false);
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
      Result = findInFunction(Scope, /*IsOuter=*/true);
    } else if (Scope.getTag() != DW_TAG_lexical_block) {
      Result = findInNamespace(Scope);
    }
  }
  if (Doubts.empty())
    return Result.Kind ? Result : LastResort;
  return Result.Kind || Doubts.size() > 1 ? Meaning{Meaning::Ambiguous}
                                          : Doubts.front();
}

Meaning NameLookup::find(StringRef Name, uint32_t Site, unsigned InlineDepth) {
  SmallVector<DWARFDie> Functions;
  DWARFUnit *Unit = findEntryUnit(DWARF, Site);
  if (Unit)
    Unit->getInlinedChainForAddress(Site, Functions);
  if (InlineDepth >= Functions.size())
    return findGlobal(Name, Site);

  SourcePoint Point = InlineDepth
                          ? SourcePoint::ofCall(Functions[InlineDepth - 1])
                          : SourcePoint::ofCode(DWARF, Site);
  DWARFDie Function = Functions[InlineDepth];
  auto Run = [&](bool SeesTags) {
    return Search(*this, Name, Site, Point, *Unit, SeesTags).run(Function);
  };
  if (!isInCPlusPlus(Function))
    if (Meaning Plain = Run(/*SeesTags=*/false); Plain.Kind && !Plain.isType())
      return Plain;
  return Run(/*SeesTags=*/true);
}

Meaning NameLookup::findGlobal(StringRef Name, uint32_t Site) {
  std::optional<DWARFDie> Die =
      findDefinition("", Name, findEntryUnit(DWARF, Site));
  return Die ? Meaning{Meaning::Global, *Die} : Meaning();
}
