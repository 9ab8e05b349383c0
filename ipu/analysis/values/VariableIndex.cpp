//===-- VariableIndex.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/VariableIndex.h"
#include "ipu/analysis/values/Container.h"
#include "ipu/image/DebugInfo.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFExpression.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

VariableIndex::VariableIndex(const Image &Program)
    : Program(Program), Object(openObject(Program)),
      DWARF(readDWARF(Object.get())),
      Vertex(VertexMap::read(Program.getFile())), Names(*DWARF) {}

VariableIndex::~VariableIndex() = default;

const std::string &VariableIndex::explainMissing() {
  if (!WhyMissing)
    WhyMissing = ipu::explainMissing(DebugDetail::Variables, Program);
  return *WhyMissing;
}

static FrameRule atRegister(FrameRule::RuleKind Kind, unsigned DWARFNumber,
                            int32_t Offset) {
  std::optional<uint8_t> Reg = findFrameRegister(DWARFNumber);
  return Reg ? FrameRule{Kind, *Reg, Offset} : FrameRule();
}

/// Understands the locations that take one operation.
static FrameRule locate(DWARFDie Die, Attribute Attr, uint32_t Site) {
  auto Locations = expectedToOptional(Die.getLocations(Attr));
  if (!Locations)
    return {};
  auto Here = find_if(*Locations, [&](const DWARFLocationExpression &L) {
    return !L.Range || (L.Range->LowPC <= Site && Site < L.Range->HighPC);
  });
  if (Here == Locations->end() || Here->Expr.empty())
    return {};
  DWARFExpression Operations(DataExtractor(Here->Expr, true, 4), 4);
  DWARFExpression::iterator First = Operations.begin();
  const DWARFExpression::Operation &Op = *First;
  if (Op.isError() || Op.getEndOffset() != Here->Expr.size())
    return {};

  unsigned Code = Op.getCode();
  int32_t Operand = Op.getNumOperands() ? Op.getRawOperand(0) : 0;
  if (Code >= DW_OP_reg0 && Code <= DW_OP_reg31)
    return atRegister(FrameRule::Value, Code - DW_OP_reg0, 0);
  if (Code >= DW_OP_breg0 && Code <= DW_OP_breg31)
    return atRegister(FrameRule::Memory, Code - DW_OP_breg0, Operand);
  if (Code == DW_OP_addr)
    return {FrameRule::Memory, mreg::Zero, Operand};
  if (Code == DW_OP_addrx || Code == DW_OP_GNU_addr_index)
    if (auto Entry = Die.getDwarfUnit()->getAddrOffsetSectionItem(Operand))
      return {FrameRule::Memory, mreg::Zero, int32_t(Entry->Address)};
  if (Code != DW_OP_fbreg || Attr == DW_AT_frame_base)
    return {};
  while (Die && !Die.isSubprogramDIE())
    Die = Die.getParent();
  FrameRule Base = Die ? locate(Die, DW_AT_frame_base, Site) : FrameRule();
  if (Base.Kind != FrameRule::Value)
    return {};
  return {FrameRule::Memory, Base.Base, Operand};
}

Variable Variable::describe(DWARFDie Die, uint32_t Site) {
  if (!Die || Die.isSubprogramDIE())
    return {};
  DebugType Type =
      DebugType::of(Die.getTag() == DW_TAG_enumerator ? Die.getParent() : Die);
  std::optional<DWARFFormValue> Value = Die.find(DW_AT_const_value);
  // A template's argument that has a location is that address.
  if (!Value && Die.getTag() != DW_TAG_template_value_parameter)
    return {Type, locate(Die, DW_AT_location, Site)};
  if (!Value || Value->getAsBlock() || !Type.getNumberType() ||
      Type.getSize() > 4u)
    return {Type, {}};
  return {Type, {FrameRule::Value, mreg::Zero, int32_t(Value->getRawUValue())}};
}

static bool hasSourceNames(DWARFContext &DWARF, uint32_t Site) {
  DWARFCompileUnit *Unit = DWARF.getCompileUnitForCodeAddress(Site);
  return Unit && toUnsigned(Unit->getUnitDIE().find(DW_AT_language), 0) !=
                     DW_LANG_Mips_Assembler;
}

Meaning VariableIndex::find(StringRef Name, uint32_t Site,
                            unsigned InlineDepth) {
  auto [Place, IsNew] = Meanings.try_emplace({Site, InlineDepth, Name.str()});
  if (!IsNew)
    return Place->second;
  Meaning Found = Names.find(Name, Site, InlineDepth);
  // Assembly has no source in which a global could hide the vertex's field.
  if (Found.Kind == Meaning::Global && findField(Name) &&
      !hasSourceNames(*DWARF, Site))
    Found = {};
  return Place->second = Found;
}

std::optional<Variable> VariableIndex::findLocal(StringRef Name, uint32_t Site,
                                                 unsigned InlineDepth) {
  Meaning Found = find(Name, Site, InlineDepth);
  if (!Found.isNear() || Found.Kind == Meaning::Member || Found.isType())
    return std::nullopt;
  return Variable::describe(Found.Die, Site);
}

DebugType VariableIndex::findTypeAt(uint32_t Address) {
  // LLVM's getVariableForAddress takes locations and types on trust.
  for (DWARFUnit *Unit : getEntryUnits(*DWARF)) {
    for (const DWARFDebugInfoEntry &Entry : Unit->dies()) {
      DWARFDie Die(Unit, &Entry);
      if (Die.getTag() != DW_TAG_variable || !toBlock(Die.find(DW_AT_location)))
        continue;
      FrameRule Where = locate(Die, DW_AT_location, /*Site=*/0);
      if (Where.Kind == FrameRule::Memory && Where.Base == mreg::Zero &&
          uint32_t(Where.Offset) == Address)
        return DebugType::of(Die);
    }
  }
  return {};
}

/// The path to the smallest part of \p Type that holds all \p Size bytes.
static std::string namePart(DebugType Type, uint64_t Offset, uint64_t Size,
                            unsigned Depth = 0) {
  // In damaged debug information, a type may contain itself.
  constexpr unsigned MostDepth = 32;
  if (++Depth > MostDepth)
    return "";
  if (Type.is(DW_TAG_array_type)) {
    DebugType Element = Type.getElement();
    uint64_t Step = Element.getSize().value_or(0);
    if (Step && Offset % Step + Size <= Step)
      return "[" + std::to_string(Offset / Step) + "]" +
             namePart(Element, Offset % Step, Size, Depth);
  } else if ((Type.is(DW_TAG_structure_type) || Type.is(DW_TAG_class_type)) &&
             Type.getSize() != Size) {
    DebugType Element;
    std::optional<Container> Layout = Container::of(Type, Element);
    bool IsArray = Layout && Layout->getKind() == Container::Array;
    for (DWARFDie Child : Type.getDie().children()) {
      auto Begin = toUnsigned(Child.find(DW_AT_data_member_location));
      if (Child.getTag() != DW_TAG_member || !Child.getShortName() || !Begin ||
          Child.find(DW_AT_bit_size))
        continue;
      DebugType Member = DebugType::of(Child);
      uint64_t Room = Member.getSize().value_or(0);
      if (*Begin <= Offset && Offset - *Begin + Size <= Room)
        return (IsArray ? "" : std::string(".") + Child.getShortName()) +
               namePart(Member, Offset - *Begin, Size, Depth);
    }
  }
  return Offset ? "+" + std::to_string(Offset) : "";
}

std::string VariableIndex::nameBytes(Image::Range Bytes) {
  if (Vertex && Vertex->findNearest(Bytes.Begin))
    return Vertex->nameBytes(Bytes.Begin, Bytes.End);
  if (!Object)
    return "";
  for (object::ELFSymbolRef Symbol : Object->symbols()) {
    uint64_t Address = expectedToOptional(Symbol.getValue()).value_or(0);
    if (Symbol.getELFType() != ELF::STT_OBJECT || Bytes.Begin < Address ||
        Bytes.End > Address + Symbol.getSize())
      continue;
    return demangle(expectedToOptional(Symbol.getName()).value_or("")) +
           namePart(findTypeAt(Address), Bytes.Begin - Address,
                    Bytes.End - Bytes.Begin);
  }
  return "";
}

std::vector<Image::Range> VariableIndex::findSymbols(StringRef Name) const {
  std::vector<Image::Range> Found;
  if (!Object)
    return Found;
  for (object::ELFSymbolRef Symbol : Object->symbols()) {
    StringRef Mangled = expectedToOptional(Symbol.getName()).value_or("");
    if (Symbol.getELFType() == ELF::STT_FUNC ||
        (Mangled != Name &&
         (!Mangled.starts_with("_Z") || demangle(Mangled) != Name)))
      continue;
    uint32_t Address = expectedToOptional(Symbol.getValue()).value_or(0);
    Found.push_back({Address, uint32_t(Address + Symbol.getSize())});
  }
  return Found;
}
