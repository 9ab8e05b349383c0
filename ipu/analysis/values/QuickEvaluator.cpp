//===-- QuickEvaluator.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/QuickEvaluator.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/vertex/ElementTypes.h"
#include "ipu/vertex/FieldData.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace llvm;
using namespace llvm::dwarf;

namespace {

using Step = Condition::Step;

/// A number, or else the steps with which a device will work it out.
struct Term {
  Number Value = {};
  std::vector<Step> Steps = {};

  static Term of(char Kind, unsigned Size, int64_t Value) {
    return {{{Kind, Size}, uint64_t(Value)}};
  }
  static Term word(uint32_t Value) { return of('u', 4, Value); }
  /// The result of \p Last, which takes \p Operands.
  static Term after(ArrayRef<Term> Operands, Step Last) {
    Term Whole;
    for (const Term &Part : Operands)
      append_range(Whole.Steps, Part.getSteps());
    Whole.Steps.push_back(Last);
    return Whole;
  }

  bool isKnown() const { return Steps.empty(); }
  uint32_t getAddress() const { return Value.Bits; }
  std::vector<Step> getSteps() const {
    return isKnown() ? std::vector<Step>{{Step::Constant, Value}} : Steps;
  }
};

/// What a part of an expression stands for.
struct Operand {
  /// Null for a constant, and for the result of an operator.
  DebugType Type;
  /// Set if it is in memory, and otherwise Value is.
  std::optional<Term> Address;
  Term Value;
  /// Set instead for a bit-field, whose value takes a compiler.
  std::optional<VariablePlace> Field = {};
  /// Set instead for a field of the running vertex, or a part of one.
  std::optional<FieldData> Data = {};

  static Operand of(Term Value) { return {{}, std::nullopt, std::move(Value)}; }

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

/// With a device, it reads the tile and every Term is known. With none, it
/// compiles. After the first thing that goes wrong, the results mean nothing.
class Evaluator {
  using Node = QuickExpression;

public:
  Evaluator(Device *Dev, const Scope &Where, VariableIndex &Variables)
      : Dev(Dev), Where(Where), Variables(Variables) {}

  Expected<std::optional<QuickValue>> run(const Node &Root);
  Expected<std::optional<VariablePlace>> locate(const Node &Root);
  Term compile(const Node &N);

private:
  Operand evaluate(const Node &N);
  Operand lookUp(StringRef Name);
  Operand lookUpSymbol(StringRef Name);
  Operand getMember(const Operand &Whole, StringRef Name);
  Operand getElement(const Operand &Whole, const Term &Index);
  const PlacedVertex &getVertex() const {
    return Variables.getVertex()->getVertex();
  }
  Operand getField(const VertexField &Field);
  Operand takeData(Expected<FieldData> Data);
  auto getReader() {
    return [this](uint32_t Address,
                  uint32_t Size) -> Expected<std::vector<uint8_t>> {
      if (!Dev)
        return createStringError("a field's record has yet to be read");
      return Dev->readMemory(Where.Tile, Address, Size);
    };
  }
  void readNumbers(NumberType Type, Image::Range Bytes, QuickValue &Result);
  Term evaluateLogic(const Node &N);
  Term evaluateOperator(const Node &N);
  Term apply(Operator Op, ArrayRef<Term> Operands);
  Term load(const Operand &Op);
  Term load(const Term &Address, NumberType Type);
  Term loadRegister(unsigned Reg, NumberType Type);
  Term loadIteration();
  std::vector<uint8_t> read(uint32_t Address, uint64_t Size);

  Operand needsCompiler() {
    NeedsCompiler |= Failure.empty();
    return {};
  }
  Operand fail(const Twine &Message) {
    NeedsCompiler |= LeavesFailures;
    if (Failure.empty() && !NeedsCompiler)
      Failure = Message.str();
    return {};
  }

  Device *const Dev;
  const Scope &Where;
  VariableIndex &Variables;
  bool NeedsCompiler = false;
  std::string Failure;
  /// Why there is no value, though there may be a place.
  std::string Untyped;
  /// A compiler knows more names, such as macros, and has its own errors.
  bool LeavesFailures = false;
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
    Operand Object = getElement(lookUp("this"), Term::word(0));
    return Field && Object.Address && Object.Address->isKnown() &&
                   Object.Address->getAddress() == getVertex().State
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
  if (!Rule.Kind || (Where.Depth && !isKeptAcrossCalls(Rule.Base)))
    return needsCompiler();
  Term Offset = Term::word(Rule.Offset);
  if (Rule.Kind == FrameRule::Memory)
    return {
        Found->Type,
        Rule.Base == mreg::Zero
            ? Offset
            : apply(Operator::Add, {loadRegister(Rule.Base, {'u', 4}), Offset}),
        {}};
  std::optional<NumberType> Type = Found->Type.getNumberType();
  if (!Type || Type->Size > sizeof(uint32_t))
    return needsCompiler();
  return {Found->Type, std::nullopt,
          Rule.Base == mreg::Zero
              ? Term{Number::truncate(*Type, Offset.Value.Bits)}
              : loadRegister(Rule.Base, *Type)};
}

Term Evaluator::loadRegister(unsigned Reg, NumberType Type) {
  if (!Dev)
    return Term::after({}, {Step::Register, {Type}, getRegisterId(Reg)});
  DeviceContextReader Reader(*Dev, Where.Tile, Where.Context);
  std::optional<uint32_t> Word = Where.Concrete.Registers[Reg].read(Reader);
  return Word ? Term{Number::truncate(Type, *Word)} : needsCompiler().Value;
}

Term Evaluator::loadIteration() {
  constexpr RegisterId Reg{RegisterId::Loop, RegisterId::Iteration};
  if (!Dev)
    return Term::after({}, {Step::Register, {}, Reg});
  Expected<std::vector<uint32_t>> Values =
      Dev->readRegister(Where.Tile, Where.Context, Reg);
  return Values ? Term{Number::truncate({'i', 4}, Values->front())}
                : fail(toString(Values.takeError())).Value;
}

Operand Evaluator::takeData(Expected<FieldData> Data) {
  if (!Data)
    return fail(toString(Data.takeError()));
  return {{}, std::nullopt, {}, {}, std::move(*Data)};
}

Operand Evaluator::getField(const VertexField &Field) {
  return takeData(FieldData::read(Field, Variables.getArchitecture(),
                                  getVertex(), getReader()));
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
      return {DebugType::of(Child),
              apply(Operator::Add, {*Whole.Address, Term::word(*Offset)}),
              {}};
    if (Bit && Width)
      return {{},
              std::nullopt,
              {},
              VariablePlace::ofField(8 * Whole.Address->getAddress() + *Bit,
                                     *Width)};
  }
  return needsCompiler();
}

Operand Evaluator::getElement(const Operand &Whole, const Term &Index) {
  if (Index.Value.Type.Kind == 'f')
    return needsCompiler();
  if (Whole.Data && !Whole.Data->isNumber() && Index.isKnown())
    return takeData(Whole.Data->getItem(Index.Value.Bits, getReader()));
  std::optional<Term> Start;
  if (Whole.Type.is(DW_TAG_pointer_type))
    Start = load(Whole);
  else if (Whole.Type.is(DW_TAG_array_type))
    Start = Whole.Address;
  if (!Start)
    return needsCompiler();
  DebugType Element = Whole.Type.getElement();
  std::optional<uint64_t> Size = Element.getSize();
  if (!Size)
    return needsCompiler();
  Term Offset = apply(Operator::Multiply, {Index, Term::word(*Size)});
  return {Element, apply(Operator::Add, {*Start, Offset}), {}};
}

std::vector<uint8_t> Evaluator::read(uint32_t Address, uint64_t Size) {
  std::vector<uint8_t> Bytes;
  if (Error E = Dev->readMemory(Where.Tile, Address, Size).moveInto(Bytes))
    fail(toString(std::move(E)));
  return Bytes;
}

Term Evaluator::load(const Term &Address, NumberType Type) {
  if (!Dev)
    return Term::after(Address, {Step::Load, {Type}});
  return {Number::read(Type, read(Address.getAddress(), Type.Size))};
}

Term Evaluator::load(const Operand &Op) {
  if (Op.Field || (Op.Data && !Op.Data->isNumber()))
    return needsCompiler().Value;
  if (Op.Data)
    return load(Term::word(Op.Data->getAddress()),
                getNumberType(Op.Data->getElementType()));
  if (!Op.Address)
    return Op.Value;
  std::optional<NumberType> Type = Op.Type.getNumberType();
  if (!Type || !Type->isReal())
    return needsCompiler().Value;
  return load(*Op.Address, *Type);
}

Term Evaluator::apply(Operator Op, ArrayRef<Term> Operands) {
  if (!all_of(Operands, std::mem_fn(&Term::isKnown)))
    return Term::after(Operands, {Step::Apply, {}, {}, Op});
  std::optional<Number> Result =
      isUnary(Op) ? applyUnary(Op, Operands[0].Value)
                  : applyBinary(Op, Operands[0].Value, Operands[1].Value);
  return Result ? Term{*Result} : needsCompiler().Value;
}

Term Evaluator::compile(const Node &N) {
  SaveAndRestore OuterNeed(NeedsCompiler, false);
  SaveAndRestore OuterFailure(Failure, std::string());
  Term Result = load(evaluate(N));
  return NeedsCompiler || !Failure.empty() ? Term::after({}, {Step::Unknown})
                                           : Result;
}

/// What goes wrong on the right matters only if the left does not decide.
Term Evaluator::evaluateLogic(const Node &N) {
  Term Left = load(evaluate(N.Operands[0]));
  if (!Dev)
    return apply(N.Op, {Left, compile(N.Operands[1])});
  bool Decides = isTrue(Left.Value) == (N.Op == Operator::Or);
  return apply(N.Op, {Left, Decides ? Left : load(evaluate(N.Operands[1]))});
}

Term Evaluator::evaluateOperator(const Node &N) {
  if (N.Op == Operator::And || N.Op == Operator::Or)
    return evaluateLogic(N);
  SmallVector<Term, 2> Values;
  for (const Node &Part : N.Operands) {
    Operand Op = evaluate(Part);
    // Arithmetic on these has rules of its own.
    if (!givesBool(N.Op) && (Op.Type.is(DW_TAG_pointer_type) ||
                             Op.Type.is(DW_TAG_enumeration_type)))
      needsCompiler();
    Values.push_back(load(Op));
  }
  return apply(N.Op, Values);
}

Operand Evaluator::evaluate(const Node &N) {
  switch (N.Kind) {
  case Node::Constant:
    return Operand::of({N.Value});
  case Node::Tile:
    return Operand::of(Dev ? Term::of('i', 4, Where.Tile)
                           : Term::after({}, {Step::Tile}));
  case Node::Worker:
    return Operand::of(Dev ? Term::of('i', 4, int(Where.Context) - 1)
                           : Term::after({}, {Step::Worker}));
  case Node::Iteration:
    return Operand::of(loadIteration());
  case Node::Name:
    return lookUp(N.Text);
  case Node::Member:
    return getMember(evaluate(N.Operands[0]), N.Text);
  case Node::Dereference: {
    // `*edge` is the number or the vector itself.
    Operand Pointer = evaluate(N.Operands[0]);
    return Pointer.Data ? Pointer : getElement(Pointer, Term::word(0));
  }
  case Node::Size: {
    Operand Whole = evaluate(N.Operands[0]);
    return Whole.Data && Whole.Data->getCount()
               ? Operand::of(Term::word(*Whole.Data->getCount()))
               : needsCompiler();
  }
  case Node::Index: {
    Operand Whole = evaluate(N.Operands[0]);
    return getElement(Whole, load(evaluate(N.Operands[1])));
  }
  case Node::Apply:
    return Operand::of(evaluateOperator(N));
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
  LeavesFailures = Root.hasArithmetic();
  Operand Op = evaluate(Root);
  QuickValue Result;
  DebugType Element = Op.Type.flatten(Result.Shape);
  Result.HasOwnFormat =
      hasOwnFormat(Element) ||
      (Root.Kind == Node::Constant && Root.Value.Type == NumberType{'i', 1});
  std::optional<NumberType> Type = Element.getNumberType();
  if (Op.Data && Op.getDataRange() && Op.Data->getCount() > 0u) {
    Result.Shape = {*Op.Data->getCount()};
    readNumbers(getNumberType(Op.Data->getElementType()), *Op.getDataRange(),
                Result);
  } else if (Result.Shape.empty()) {
    Result.Numbers = {load(Op).Value};
  } else if (Type && Type->Kind != 'c' && Op.Address && Op.Type.getSize()) {
    readNumbers(*Type,
                {Op.Address->getAddress(),
                 uint32_t(Op.Address->getAddress() + *Op.Type.getSize())},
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
  return Evaluator(&Dev, Where, Variables).run(Expression);
}

Expected<std::optional<VariablePlace>> Evaluator::locate(const Node &Root) {
  LeavesFailures = Root.hasArithmetic();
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
  return VariablePlace{
      {Op.Address->getAddress(), uint32_t(Op.Address->getAddress() + *Size)}};
}

Expected<std::optional<VariablePlace>> ipu::locate(const QuickExpression &Path,
                                                   Device &Dev,
                                                   const Scope &Where,
                                                   VariableIndex &Variables) {
  return Evaluator(&Dev, Where, Variables).locate(Path);
}

std::vector<Step> ipu::compileCondition(const QuickExpression &Expression,
                                        const Scope &Where,
                                        VariableIndex &Variables) {
  return Evaluator(nullptr, Where, Variables).compile(Expression).getSteps();
}
