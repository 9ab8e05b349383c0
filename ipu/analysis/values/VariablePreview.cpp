//===-- VariablePreview.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/VariablePreview.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

static constexpr uint64_t MostBytes = 256;
static constexpr size_t MostCharacters = 48;

namespace {
/// Writes a value from its first bytes. Whatever lies beyond them is `...`.
class Formatter {
public:
  void write(DebugType Type, ArrayRef<uint8_t> Bytes);

  std::string Text;

private:
  void writeNumber(DebugType Type, Number Value);
  void writeString(StringRef Characters, bool IsWhole);
  void writeArray(DebugType Type, ArrayRef<uint8_t> Bytes);
  void writeMembers(DebugType Type, ArrayRef<uint8_t> Bytes);
  void writeBitField(DWARFDie Member, ArrayRef<uint8_t> Bytes);

  /// Returns whether there is room for the part.
  bool startPart(bool HasBytes);

  size_t NumbersLeft = NumbersInPreview;
  /// In damaged debug information, a type may contain itself.
  size_t PartsLeft = 4 * NumbersInPreview;
};
} // namespace

static bool isCharacter(DebugType Type) {
  return StringRef(Type.getDie().getShortName()) == "char";
}

static ArrayRef<uint8_t> skip(ArrayRef<uint8_t> Bytes, uint64_t Count) {
  return Bytes.drop_front(std::min<uint64_t>(Count, Bytes.size()));
}

bool Formatter::startPart(bool HasBytes) {
  if (Text.back() != '{')
    Text += ", ";
  if (!HasBytes || !NumbersLeft || !PartsLeft) {
    Text += "...";
    return false;
  }
  --PartsLeft;
  return true;
}

void Formatter::writeNumber(DebugType Type, Number Value) {
  --NumbersLeft;
  if (Type.is(DW_TAG_pointer_type) || Type.isReference()) {
    Text += "0x" + utohexstr(Value.Bits, /*LowerCase=*/true);
    return;
  }
  if (Type.is(DW_TAG_enumeration_type))
    for (DWARFDie Child : Type.getDie().children())
      if (auto Own = Child.find(DW_AT_const_value);
          Own && Number::truncate(Value.Type, Own->getRawUValue()).Bits ==
                     Value.Bits) {
        Text += StringRef(Child.getShortName());
        return;
      }
  Text += Value.str();
  if (isCharacter(Type) && isPrint(Value.Bits))
    Text += {' ', '\'', char(Value.Bits), '\''};
}

void Formatter::writeString(StringRef Characters, bool IsWhole) {
  --NumbersLeft;
  // What follows a null character is shown, since it may be data.
  StringRef Used = Characters.rtrim('\0');
  Text += ("\"" + Used.take_front(MostCharacters) + "\"").str();
  if (Used.size() > MostCharacters || !IsWhole)
    Text += "...";
}

void Formatter::writeArray(DebugType Type, ArrayRef<uint8_t> Bytes) {
  DebugType Element = Type.getElement();
  uint64_t Count = Type.getExtent(), Size = Element.getSize().value_or(0);
  if (isCharacter(Element))
    return writeString(toStringRef(Bytes.take_front(Count)),
                       Count <= Bytes.size());
  Text += '{';
  for (uint64_t Index = 0; Index != Count && startPart(!Bytes.empty());
       ++Index, Bytes = skip(Bytes, Size))
    write(Element, Bytes);
  Text += '}';
}

void Formatter::writeBitField(DWARFDie Member, ArrayRef<uint8_t> Bytes) {
  DebugType Type = DebugType::of(Member);
  std::optional<NumberType> Kind = Type.getNumberType();
  uint64_t Width = toUnsigned(Member.find(DW_AT_bit_size), 0);
  uint64_t Begin = toUnsigned(Member.find(DW_AT_data_bit_offset), UINT32_MAX);
  if (!Kind || !Width || Width > 64 || Begin >= 8 * Bytes.size() ||
      Begin + Width > 8 * Bytes.size()) {
    Text += "...";
    return;
  }
  uint64_t Bits = 0;
  for (uint64_t Bit = Begin + Width; Bit-- != Begin;)
    Bits = Bits << 1 | (Bytes[Bit / 8] >> Bit % 8 & 1);
  writeNumber(Type,
              {*Kind, Kind->Kind == 'i' ? SignExtend64(Bits, Width) : Bits});
}

void Formatter::writeMembers(DebugType Type, ArrayRef<uint8_t> Bytes) {
  Text += '{';
  for (DWARFDie Child : Type.getDie().children()) {
    auto Offset = toUnsigned(Child.find(DW_AT_data_member_location));
    bool IsBitField = Child.find(DW_AT_bit_size).has_value();
    bool IsPart =
        Child.getTag() == DW_TAG_member || Child.getTag() == DW_TAG_inheritance;
    // A static member has no offset, and nor has a virtual base.
    if (!IsPart || (!Offset && !IsBitField))
      continue;
    if (!startPart(Offset.value_or(0) < Bytes.size()))
      break;
    if (const char *Name = Child.getShortName())
      Text += Name + std::string(" = ");
    if (IsBitField)
      writeBitField(Child, Bytes);
    else
      write(DebugType::of(Child), skip(Bytes, *Offset));
  }
  Text += '}';
}

void Formatter::write(DebugType Type, ArrayRef<uint8_t> Bytes) {
  std::optional<NumberType> Kind =
      Type.isReference() ? NumberType{'u', 4} : Type.getNumberType();
  if (Type.is(DW_TAG_array_type))
    writeArray(Type, Bytes);
  else if (Type.is(DW_TAG_structure_type) || Type.is(DW_TAG_class_type) ||
           Type.is(DW_TAG_union_type))
    writeMembers(Type, Bytes);
  else if (Kind && Kind->isReal() && Kind->Size <= Bytes.size())
    writeNumber(Type, Number::read(*Kind, Bytes.take_front(Kind->Size)));
  else
    Text += "...";
}

static std::optional<uint32_t> readBase(FrameRule Rule, Device &Dev,
                                        const Scope &Where) {
  if (!Rule.Kind || (Where.Depth && !isKeptAcrossCalls(Rule.Base)))
    return std::nullopt;
  DeviceContextReader Reader(Dev, Where.Tile, Where.Context);
  return Rule.Base == mreg::Zero
             ? 0
             : Where.Concrete.Registers[Rule.Base].read(Reader);
}

std::optional<std::string> ipu::previewVariable(StringRef Name,
                                                const Variable &What,
                                                Device &Dev,
                                                const Scope &Where) {
  std::optional<uint32_t> Base = readBase(What.Where, Dev, Where);
  std::optional<uint64_t> Size =
      What.Type.isReference() ? 4 : What.Type.getSize();
  bool IsInMemory = What.Where.Kind == FrameRule::Memory;
  if (!Base || !Size || (!IsInMemory && *Size > sizeof(uint32_t)))
    return std::nullopt;

  uint32_t Word = *Base + What.Where.Offset;
  std::vector<uint8_t> Bytes(sizeof(Word));
  support::endian::write32le(Bytes.data(), Word);
  if (IsInMemory &&
      errorToBool(Dev.readMemory(Where.Tile, Word, std::min(*Size, MostBytes))
                      .moveInto(Bytes)))
    return std::nullopt;

  if ((What.Type.isReference() || Name == "this") && *Size == sizeof(Word)) {
    DebugType Object = What.Type.getElement();
    int32_t Address = support::endian::read32le(Bytes.data());
    if (!Object.isReference())
      return previewVariable(
          "", {Object, {FrameRule::Memory, mreg::Zero, Address}}, Dev, Where);
  }
  Formatter Preview;
  Preview.write(What.Type, Bytes);
  return printable(Preview.Text);
}

static std::string formatNumbers(ArrayRef<Number> Numbers,
                                 ArrayRef<uint64_t> Shape, size_t &Budget) {
  if (Shape.empty()) {
    --Budget;
    return Numbers.front().str();
  }
  std::string Text = "{";
  size_t Stride = Numbers.size() / Shape.front();
  for (size_t At = 0; At != Numbers.size(); At += Stride) {
    Text += At ? ", " : "";
    if (!Budget)
      return Text + "...}";
    Text +=
        formatNumbers(Numbers.slice(At, Stride), Shape.drop_front(), Budget);
  }
  return Text + "}";
}

std::string ipu::previewNumbers(const QuickValue &Value, size_t Most) {
  return formatNumbers(Value.Numbers, Value.Shape, Most);
}

/// Adds the variables of \p Scope, and of the scopes in it that hold \p Site.
static void listInScope(DWARFDie Scope, uint32_t Site, VariableList &Found) {
  for (DWARFDie Child : Scope.children()) {
    Tag Kind = Child.getTag();
    if (Kind == DW_TAG_namespace || (Kind == DW_TAG_lexical_block &&
                                     Child.addressRangeContainsAddress(Site)))
      listInScope(Child, Site, Found);
    else if ((Kind == DW_TAG_variable || Kind == DW_TAG_formal_parameter) &&
             Child.getShortName())
      Found.emplace_back(Child.getShortName(), Variable::describe(Child, Site));
  }
}

VariableList ipu::listLocals(VariableIndex &Variables, uint32_t Site,
                             unsigned InlineDepth) {
  SmallVector<DWARFDie> Functions;
  if (DWARFUnit *Unit = findEntryUnit(Variables.getDWARF(), Site))
    Unit->getInlinedChainForAddress(Site, Functions);
  VariableList Found;
  if (InlineDepth < Functions.size())
    listInScope(Functions[InlineDepth], Site, Found);
  return Found;
}

VariableList ipu::listGlobals(VariableIndex &Variables) {
  VariableList Found;
  for (DWARFUnit *Unit : getEntryUnits(Variables.getDWARF()))
    listInScope(Unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false), 0, Found);
  // The linker gives one that it has dropped an address outside memory.
  erase_if(Found, [&](const auto &Named) {
    FrameRule Where = Named.second.Where;
    return Where.Kind != FrameRule::Memory ||
           !Variables.getArchitecture().contains(uint32_t(Where.Offset));
  });
  return Found;
}
