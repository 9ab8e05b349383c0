//===-- QuickEvaluator.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/QuickEvaluator.h"
#include "ipu/analysis/values/ElementTypes.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/vertex/FieldData.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

namespace {

/// What a part of an expression stands for.
struct Operand {
  /// Null for a constant, and for the result of an operator.
  DebugType Type;
  /// Set if it is in memory, and otherwise Value is.
  std::optional<uint32_t> Address;
  Number Value;
  /// Set instead for a bit-field, whose value takes a compiler.
  std::optional<VariablePlace> Field = {};
  /// Set instead for a field of the running vertex, or a part of one.
  std::optional<FieldData> Data = {};

  /// The bytes of Data, if it is a number or an array of known length.
  std::optional<Image::Range> getDataRange() const {
    std::optional<uint32_t> Count = Data->isNumber() ? 1 : Data->getCount();
    if (Data->isTable() || !Count)
      return std::nullopt;
    uint64_t End =
        Data->getAddress() + uint64_t(*Count) * getSize(Data->getElementType());
    return Image::Range{Data->getAddress(),
                        uint32_t(std::min<uint64_t>(End, ~0u))};
  }
};

/// After the first thing that goes wrong, the results mean nothing.
class Evaluator {
  using Node = QuickExpression;

public:
  Evaluator(Device &Dev, const Scope &Where, VariableIndex &Variables)
      : Dev(Dev), Where(Where), Variables(Variables) {}

  Expected<std::optional<QuickValue>> run(const Node &Root);
  Expected<std::optional<VariablePlace>> locate(const Node &Root);

private:
  Operand evaluate(const Node &N);
  Operand lookUp(StringRef Name);
  Operand lookUpSymbol(StringRef Name);
  Operand getMember(const Operand &Whole, StringRef Name);
  Operand getElement(const Operand &Whole, int64_t Index);
  const PlacedVertex &getVertex() const {
    return Variables.getVertex()->getVertex();
  }
  Operand getField(const VertexField &Field);
  Operand takeData(Expected<FieldData> Data);
  auto getReader() {
    return [this](uint32_t Address, uint32_t Size) {
      return Dev.readMemory(Where.Tile, Address, Size);
    };
  }
  void readNumbers(NumberType Type, Image::Range Bytes, QuickValue &Result);
  bool compare(const Node &N);
  Number load(const Operand &Op);
  bool isTrue(const Node &N) { return load(evaluate(N)).toDouble() != 0; }
  std::vector<uint8_t> read(uint32_t Address, uint64_t Size);

  Operand needsCompiler() {
    NeedsCompiler |= Failure.empty();
    return {};
  }
  Operand fail(const Twine &Message) {
    if (Failure.empty() && !NeedsCompiler)
      Failure = Message.str();
    return {};
  }

  Device &Dev;
  const Scope &Where;
  VariableIndex &Variables;
  bool NeedsCompiler = false;
  std::string Failure;
  /// Why there is no value, though there may be a place.
  std::string Untyped;
};

} // namespace

Operand Evaluator::lookUpSymbol(StringRef Name) {
  std::vector<Image::Range> Symbols = Variables.findSymbols(Name);
  if (Symbols.empty())
    return fail(
        withCause(("no variable named '" + Name + "' is in scope").str(),
                  Variables.explainMissing()));
  // The compiler takes a symbol that has no type for one word.
  auto [Begin, End] = Symbols.front();
  if (End != Begin && End != Begin + 4 && !Variables.findTypeAt(Begin).getDie())
    Untyped = withCause(
        ("the debug information has no type for '" + Name + "'").str(),
        Variables.explainMissing());
  return needsCompiler();
}

Operand Evaluator::lookUp(StringRef Name) {
  uint32_t Site = Where.Concrete.Site;
  std::optional<Variable> Found =
      Variables.findLocal(Name, Site, Where.InlineDepth);
  const VertexField *Field = Variables.findField(Name);
  if (!Found && Variables.isMember(Name, Site, Where.InlineDepth)) {
    Operand Object = getElement(lookUp("this"), 0);
    return Field && Object.Address == getVertex().State
               ? getField(*Field)
               : getMember(Object, Name);
  }
  if (!Found)
    Found = Variables.findGlobal(Name, Site);
  if (!Found && Field)
    return getField(*Field);
  if (!Found)
    return Variables.hasQualified(Name) ? needsCompiler() : lookUpSymbol(Name);

  FrameRule Rule = Found->Where;
  DeviceContextReader Reader(Dev, Where.Tile, Where.Context);
  std::optional<uint32_t> Base;
  if (Rule.Kind && (!Where.Depth || isKeptAcrossCalls(Rule.Base)))
    Base = Where.Concrete.Registers[Rule.Base].read(Reader);
  if (!Base)
    return needsCompiler();
  support::ulittle32_t Word(*Base + Rule.Offset);
  if (Rule.Kind == FrameRule::Memory)
    return {Found->Type, Word, {}};
  std::optional<NumberType> Type = Found->Type.getNumberType();
  if (!Type || Type->Size > sizeof(Word))
    return needsCompiler();
  return {Found->Type, std::nullopt,
          Number::read(*Type, {reinterpret_cast<uint8_t *>(&Word), 4})};
}

Operand Evaluator::takeData(Expected<FieldData> Data) {
  if (!Data)
    return fail(toString(Data.takeError()));
  return {{}, std::nullopt, {}, {}, std::move(*Data)};
}

Operand Evaluator::getField(const VertexField &Field) {
  return takeData(
      FieldData::read(Field, *Dev.spec().Arch, getVertex(), getReader()));
}

Operand Evaluator::getMember(const Operand &Whole, StringRef Name) {
  if (!Whole.Address || !Whole.Type.getDie())
    return needsCompiler();
  for (DWARFDie Child : Whole.Type.getDie().children()) {
    if (Child.getTag() != DW_TAG_member ||
        Name != StringRef(Child.getShortName()))
      continue;
    auto Offset = toUnsigned(Child.find(DW_AT_data_member_location));
    auto Bit = toUnsigned(Child.find(DW_AT_data_bit_offset));
    auto Width = toUnsigned(Child.find(DW_AT_bit_size));
    if (Offset && !Width)
      return {DebugType::of(Child), *Whole.Address + *Offset, {}};
    if (Bit && Width)
      return {{},
              std::nullopt,
              {},
              VariablePlace::ofField(8 * *Whole.Address + *Bit, *Width)};
  }
  return needsCompiler();
}

Operand Evaluator::getElement(const Operand &Whole, int64_t Index) {
  if (Whole.Data && !Whole.Data->isNumber())
    return takeData(Whole.Data->getItem(Index, getReader()));
  std::optional<uint32_t> Start;
  if (Whole.Type.is(DW_TAG_pointer_type))
    Start = load(Whole).Bits;
  else if (Whole.Type.is(DW_TAG_array_type))
    Start = Whole.Address;
  if (!Start)
    return needsCompiler();
  DebugType Element = Whole.Type.getElement();
  std::optional<uint64_t> Size = Element.getSize();
  if (!Size)
    return needsCompiler();
  return {Element, *Start + Index * *Size, {}};
}

std::vector<uint8_t> Evaluator::read(uint32_t Address, uint64_t Size) {
  std::vector<uint8_t> Bytes;
  if (Error E = Dev.readMemory(Where.Tile, Address, Size).moveInto(Bytes))
    fail(toString(std::move(E)));
  return Bytes;
}

Number Evaluator::load(const Operand &Op) {
  if (Op.Field || (Op.Data && !Op.Data->isNumber()))
    return needsCompiler().Value;
  if (Op.Data) {
    NumberType Type = getNumberType(Op.Data->getElementType());
    return Number::read(Type, read(Op.Data->getAddress(), Type.Size));
  }
  if (!Op.Address)
    return Op.Value;
  std::optional<NumberType> Type = Op.Type.getNumberType();
  if (!Type || Type->Kind == 'c')
    return needsCompiler().Value;
  return Number::read(*Type, read(*Op.Address, Type->Size));
}

bool Evaluator::compare(const Node &N) {
  Number Left = load(evaluate(N.Operands[0]));
  std::optional<int> Sign = Left.compare(load(evaluate(N.Operands[1])));
  if (N.Text == "!=")
    return Sign != 0;
  return Sign && StringRef(N.Text).contains("<=>"[*Sign + 1]);
}

Operand Evaluator::evaluate(const Node &N) {
  auto Plain = [](char Kind, unsigned Size, int64_t Value) {
    return Operand{{}, std::nullopt, {{Kind, Size}, uint64_t(Value)}};
  };
  switch (N.Kind) {
  case Node::Constant:
    return {{}, std::nullopt, N.Value};
  case Node::Tile:
    return Plain('i', 4, Where.Tile);
  case Node::Worker:
    return Plain('i', 4, int(Where.Context) - 1);
  case Node::Iteration: {
    Expected<std::vector<uint32_t>> Values = Dev.readRegister(
        Where.Tile, Where.Context, {RegisterId::Loop, RegisterId::Iteration});
    return Values ? Plain('i', 4, Values->front())
                  : fail(toString(Values.takeError()));
  }
  case Node::Name:
    return lookUp(N.Text);
  case Node::Member:
    return getMember(evaluate(N.Operands[0]), N.Text);
  case Node::Dereference: {
    // `*edge` is the number or the vector itself.
    Operand Pointer = evaluate(N.Operands[0]);
    return Pointer.Data ? Pointer : getElement(Pointer, 0);
  }
  case Node::Size: {
    Operand Whole = evaluate(N.Operands[0]);
    return Whole.Data && Whole.Data->getCount()
               ? Plain('u', 4, *Whole.Data->getCount())
               : needsCompiler();
  }
  case Node::Index: {
    Operand Whole = evaluate(N.Operands[0]);
    Number Index = load(evaluate(N.Operands[1]));
    return Index.Type.Kind == 'f' ? needsCompiler()
                                  : getElement(Whole, Index.Bits);
  }
  case Node::Not:
    return Plain('b', 1, !isTrue(N.Operands[0]));
  case Node::And:
    return Plain('b', 1, isTrue(N.Operands[0]) && isTrue(N.Operands[1]));
  case Node::Or:
    return Plain('b', 1, isTrue(N.Operands[0]) || isTrue(N.Operands[1]));
  case Node::Compare:
    return Plain('b', 1, compare(N));
  }
  llvm_unreachable("unknown operation");
}

static bool hasOwnFormat(DebugType Type) {
  return Type.is(DW_TAG_pointer_type) || Type.is(DW_TAG_enumeration_type) ||
         StringRef(Type.getDie().getShortName()) == "char";
}

void Evaluator::readNumbers(NumberType Type, Image::Range Range,
                            QuickValue &Result) {
  Result.Numbers =
      Number::readAll(Type, read(Range.Begin, Range.End - Range.Begin));
}

Expected<std::optional<QuickValue>> Evaluator::run(const Node &Root) {
  Operand Op = evaluate(Root);
  QuickValue Result;
  DebugType Element = Op.Type.flatten(Result.Shape);
  Result.HasOwnFormat = hasOwnFormat(Element);
  std::optional<NumberType> Type = Element.getNumberType();
  if (Op.Data && Op.getDataRange() && Op.Data->getCount() > 0u) {
    Result.Shape = {*Op.Data->getCount()};
    readNumbers(getNumberType(Op.Data->getElementType()), *Op.getDataRange(),
                Result);
  } else if (Result.Shape.empty()) {
    Result.Numbers = {load(Op)};
  } else if (Type && Type->Kind != 'c' && Op.Address && Op.Type.getSize()) {
    readNumbers(*Type,
                {*Op.Address, uint32_t(*Op.Address + *Op.Type.getSize())},
                Result);
  } else {
    needsCompiler();
  }
  if (!Untyped.empty())
    return createStringError(Untyped);
  if (NeedsCompiler)
    return std::nullopt;
  if (!Failure.empty())
    return createStringError(Failure);
  return Result;
}

Expected<std::optional<QuickValue>>
ipu::evaluate(const QuickExpression &Expression, Device &Dev,
              const Scope &Where, VariableIndex &Variables) {
  return Evaluator(Dev, Where, Variables).run(Expression);
}

Expected<std::optional<VariablePlace>> Evaluator::locate(const Node &Root) {
  Operand Op = evaluate(Root);
  if (!Failure.empty())
    return createStringError(Failure);
  if (!NeedsCompiler && Op.Data) {
    if (std::optional<Image::Range> Bytes = Op.getDataRange())
      return VariablePlace{*Bytes};
    return createStringError("that field is not one stretch of memory: name "
                             "one of its rows or elements");
  }
  // A local hides a symbol of its name, even when it has no place.
  if (NeedsCompiler && Root.Kind == Node::Name &&
      !Variables.findLocal(Root.Text, Where.Concrete.Site, Where.InlineDepth) &&
      !Variables.isMember(Root.Text, Where.Concrete.Site, Where.InlineDepth))
    if (std::vector<Image::Range> Symbols = Variables.findSymbols(Root.Text);
        Symbols.size() == 1)
      return VariablePlace{{Symbols[0].Begin, Symbols[0].End == Symbols[0].Begin
                                                  ? Symbols[0].Begin + 4
                                                  : Symbols[0].End}};
  if (!NeedsCompiler && Op.Field)
    return Op.Field;
  if (!NeedsCompiler && Root.Kind == Node::Name && !Op.Address)
    return createStringError("'" + Root.Text + "' is not in memory here");
  std::optional<uint64_t> Size = Op.Type.getSize();
  if (NeedsCompiler || !Op.Address || !Size)
    return std::nullopt;
  return VariablePlace{{*Op.Address, uint32_t(*Op.Address + *Size)}};
}

Expected<std::optional<VariablePlace>> ipu::locate(const QuickExpression &Path,
                                                   Device &Dev,
                                                   const Scope &Where,
                                                   VariableIndex &Variables) {
  return Evaluator(Dev, Where, Variables).locate(Path);
}
