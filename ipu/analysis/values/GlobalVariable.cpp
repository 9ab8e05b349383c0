//===-- GlobalVariable.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/GlobalVariable.h"
#include "ipu/arch/Sections.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/ElementTypes.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

namespace {
/// What the debug information says of a variable.
struct Definition {
  DWARFDie Die;
  /// Whether the value has to be worked out from the bytes, as when the
  /// compiler keeps one bit of a variable that only ever has two values.
  bool IsEncoded = false;
};

/// What the symbol table says of it.
struct Placement {
  /// Whether it is private to a file that was compiled, and not assembled.
  bool IsStatic = false;
  bool IsReadOnly = false;
  /// The compiler keeps only variables that may change in these two.
  bool IsInDataOrBss = false;
  bool IsConstructed = false;
};
} // namespace

static Definition findDefinition(DWARFContext &DWARF, uint32_t Address) {
  for (DWARFUnit *Unit : getEntryUnits(DWARF)) {
    for (const DWARFDebugInfoEntry &Entry : Unit->dies()) {
      DWARFDie Die(Unit, &Entry);
      if (Die.getTag() != DW_TAG_variable)
        continue;
      auto Location = toBlock(Die.find(DW_AT_location));
      if (!Location)
        continue;
      DataExtractor Data(*Location, /*IsLittleEndian=*/true, 4);
      DataExtractor::Cursor At(0);
      uint8_t Operation = Data.getU8(At);
      std::optional<uint64_t> Start;
      if (Operation == DW_OP_addr)
        Start = Data.getU32(At);
      else if (Operation == DW_OP_addrx || Operation == DW_OP_GNU_addr_index)
        if (auto Item = Unit->getAddrOffsetSectionItem(Data.getULEB128(At)))
          Start = Item->Address;
      if (!errorToBool(At.takeError()) && Start == Address)
        return {Die, Location->back() == DW_OP_stack_value && !Data.eof(At)};
    }
  }
  return {};
}

/// Whether the variable, or each of its elements, has \p Qualifier.
static bool isQualified(DWARFDie Die, Tag Qualifier) {
  // In damaged information, a type may contain itself.
  constexpr unsigned DeepestType = 64;
  for (unsigned Depth = 0; Die && Depth != DeepestType; ++Depth) {
    std::optional<DWARFFormValue> Type = Die.findRecursively(DW_AT_type);
    if (!Type || !(Die = Die.getAttributeValueAsReferencedDie(*Type)))
      break;
    if (Die.getTag() == Qualifier)
      return true;
    if (!is_contained({DW_TAG_typedef, DW_TAG_array_type, DW_TAG_const_type,
                       DW_TAG_volatile_type},
                      Die.getTag()))
      break;
  }
  return false;
}

static bool isConstructed(const object::ObjectFile &File, StringRef Symbol) {
  for (object::SectionRef Section : File.sections())
    if (expectedToOptional(Section.getName()) == ConstructedSection)
      if (auto Names = expectedToOptional(Section.getContents()))
        return !Symbol.empty() && is_contained(split(*Names, '\0'), Symbol);
  return false;
}

static Placement findPlacement(const Image &Program, Image::Range Bytes) {
  auto File =
      expectedToOptional(object::ELF32LEObjectFile::create(Program.getFile()));
  if (!File)
    return {};
  // A file's local symbols follow its name.
  bool IsCompiled = false;
  for (object::ELFSymbolRef Symbol : File->symbols()) {
    if (Symbol.getELFType() == ELF::STT_FILE) {
      StringRef Extension = sys::path::extension(
          expectedToOptional(Symbol.getName()).value_or(""));
      IsCompiled = !is_contained({".s", ".S", ".o"}, Extension);
    }
    if (expectedToOptional(Symbol.getValue()) != Bytes.Begin ||
        Symbol.getSize() != Bytes.End - Bytes.Begin)
      continue;
    auto Found = expectedToOptional(Symbol.getSection());
    if (!Found || *Found == File->section_end())
      continue;
    object::ELFSectionRef Section = **Found;
    StringRef Name = expectedToOptional(Section.getName()).value_or("");
    return {IsCompiled && Symbol.getELFType() == ELF::STT_OBJECT &&
                Symbol.getBinding() == ELF::STB_LOCAL &&
                Symbol.getOther() == ELF::STV_DEFAULT,
            !(Section.getFlags() & ELF::SHF_WRITE),
            Name == ".data" || Name == ".bss",
            isConstructed(*File,
                          expectedToOptional(Symbol.getName()).value_or(""))};
  }
  return {};
}

/// The optimiser sees every use of a static variable. It splits an aggregate
/// whose parts it can follow, and makes one that never changes read-only, so
/// any other is safe. Of a single value, it may know the range and not say.
static StringRef explainFolding(const Placement &Place, DWARFDie Die,
                                uint32_t Size) {
  constexpr uint32_t LargestVector = 16;
  if (isQualified(Die, DW_TAG_volatile_type))
    return "";
  if (isQualified(Die, DW_TAG_const_type))
    return "const";
  if (Place.IsReadOnly)
    return Die ? "static, and never written" : "read-only";
  if (!Place.IsStatic ||
      (Die && !Die.getDwarfUnit()->getUnitDIE().find(DW_AT_APPLE_optimized)))
    return "";
  bool IsSingleValue = Size <= LargestVector;
  if (Die) {
    DebugType Type = DebugType::of(Die);
    IsSingleValue = Type.is(DW_TAG_array_type)
                        ? Type.getDie().find(DW_AT_GNU_vector).has_value()
                        : IsSingleValue && !Type.getDie().hasChildren();
    IsSingleValue |= Type.is(DW_TAG_enumeration_type);
  }
  return IsSingleValue || !Place.IsInDataOrBss ? "static" : "";
}

/// A field of the running vertex, or a row of one, will do for a global.
static std::optional<GlobalVariable> findField(const VertexMap &Vertex,
                                               StringRef Name) {
  for (const VertexMap::Piece &P : Vertex.pieces()) {
    if (!P.Field || P.Name != Name)
      continue;
    NumberType Type = getNumberType(P.Field->Element);
    GlobalVariable V{P.Begin, P.End - P.Begin, {}, Type, {}, ""};
    if (!P.isScalar())
      V.FieldShape = {V.Size / Type.Size};
    return V.Size ? std::optional(V) : std::nullopt;
  }
  return std::nullopt;
}

Expected<GlobalVariable> GlobalVariable::find(VariableIndex &Index,
                                              StringRef Name) {
  const Image &Program = Index.getProgram();
  StringRef File = Program.getFile().getBufferIdentifier();
  std::vector<Image::Range> Found = Index.findSymbols(Name);
  if (std::string Why = explainMissing(DebugDetail::Symbols, Program);
      !Why.empty())
    return makeError("cannot find '{0}' in {1}: {2}", Name, File, Why);
  if (Found.empty() && Index.getVertex())
    if (std::optional<GlobalVariable> V = findField(*Index.getVertex(), Name))
      return *V;
  if (Found.empty() && Index.findField(Name))
    return makeError("the field '{0}' is no single array: name a row, such as "
                     "'{0}[0]', or use --in and --out",
                     Name);
  if (Found.empty())
    return makeError("{0} has no global variable named '{1}'; the compiler may "
                     "remove or split one that is static or const",
                     File, Name);
  if (Found.size() > 1)
    return makeError("{0} has more than one variable named '{1}'", File, Name);
  GlobalVariable V;
  V.Address = Found.front().Begin;
  V.Size = Found.front().End - V.Address;
  if (!V.Size || !Program.getArchitecture().contains(V.Address, V.Size))
    return makeError("'{0}' has no size in {1}: give it a .size directive",
                     Name, File);

  Definition Defined = findDefinition(Index.getDWARF(), V.Address);
  if (Defined.IsEncoded)
    return makeError("the compiler has shrunk '{0}' in {1}, so memory does not "
                     "hold its value: declare it without static",
                     Name, File);
  const Placement Place = findPlacement(Program, Found.front());
  V.WhyFolded = explainFolding(Place, Defined.Die, V.Size);
  V.IsConstructed = Place.IsConstructed;
  if (DebugType Type = Index.findTypeAt(V.Address); Type.getSize() == V.Size)
    V.Type = Type;
  return V;
}
