//===-- QuickEvaluator.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/QuickEvaluator.h"
#include "ipu/analysis/values/Container.h"
#include "ipu/analysis/values/SplitVariables.h"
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
  /// Set for an enumerator that has its enumeration's type. Type is then the
  /// underlying one, so that it is shown as a number.
  DebugType Enumeration = {};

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
  Evaluator(Device *Dev, const Scope &Where, VariableIndex &Variables,
            VariableJoiner Join = {})
      : Dev(Dev), Where(Where), Variables(Variables), Join(Join) {}

  Expected<std::optional<QuickValue>> run(const Node &Root);
  Expected<std::optional<VariablePlace>> locate(const Node &Root);
  Expected<std::optional<DataPlace>> locateData(const Operand &Op);
  Term compile(const Node &N);
  Operand evaluate(const Node &N);
  ArrayRef<Ownership> getOwners() const { return Owners; }

private:
  Operand lookUp(StringRef Name);
  Operand lookUpSymbol(StringRef Name);
  Operand getMember(const Operand &Whole, StringRef Name);
  Operand getElement(const Operand &Whole, const Term &Index);
  Operand lookUpMember(StringRef Name);
  Operand lookUpSplit(StringRef Name, DebugType Type);
  bool isJoined(uint32_t Address) const {
    return Address - JoinedAddress < Joined.size();
  }
  Operand follow(Operand Op);
  Operand call(const Operand &Object, StringRef Method,
               const std::optional<Term> &Argument = std::nullopt);
  std::optional<DataPlace> findData(const Operand &Op);
  std::optional<Image::Range> findBits(const Operand &Op);
  uint32_t measure(const Container &Layout, Container::Method Method,
                   const Operand &Object);
  void noteOwner(const Container &Layout, Container::Method Method,
                 const Operand &Object, const Term &Index, const Term &Result);
  bool hasExited() const {
    return Dev && Dev->tilesIn(TileState::Exited).contains(Where.Tile);
  }
  std::string noteExit(std::string Message) const;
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
  Term compareWithNull(const Node &N);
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
  const VariableJoiner Join;
  /// The bytes of split variables, and where they are taken to be. A tile has
  /// no memory there.
  std::vector<uint8_t> Joined;
  static constexpr uint32_t JoinedAddress = 1u << 31;
  std::vector<Ownership> Owners;
  bool NeedsCompiler = false;
  bool HasRead = false;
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

/// What \p Op refers to, if it is a reference.
Operand Evaluator::follow(Operand Op) {
  if (!Op.Type.isReference())
    return Op;
  return {Op.Type.getElement(),
          Op.Address ? load(*Op.Address, {'u', 4}) : Op.Value,
          {}};
}

Operand Evaluator::lookUpMember(StringRef Name) {
  Operand Object = getElement(lookUp("this"), Term::word(0));
  if (const VertexField *Field = Variables.findField(Name);
      Field && Object.Address && Object.Address->isKnown() &&
      Object.Address->getAddress() == getVertex().State)
    return getField(*Field);
  // A lambda has captured the object.
  if (!ClassMember::find(Object.Type.getDie(), Name))
    Object = getElement(getMember(Object, "this"), Term::word(0));
  return getMember(Object, Name);
}

Operand Evaluator::lookUpSplit(StringRef Name, DebugType Type) {
  if (!Join || (!Type.is(DW_TAG_class_type) && !Type.is(DW_TAG_structure_type)))
    return needsCompiler();
  std::vector<uint8_t> Bytes = Join(Name);
  if (Bytes.size() != Type.getSize())
    return needsCompiler();
  Term Address = Term::word(JoinedAddress + Joined.size());
  append_range(Joined, Bytes);
  return {Type, Address, {}};
}

Operand Evaluator::lookUp(StringRef Name) {
  // Only a path from a global has such a name, and that is in full.
  if (Name.contains("::")) {
    std::vector<Image::Range> Found = Variables.findSymbols(Name);
    if (Found.size() != 1)
      return needsCompiler();
    return follow(
        {Variables.findTypeAt(Found[0].Begin), Term::word(Found[0].Begin), {}});
  }
  uint32_t Site = Where.Concrete.Site;
  Meaning Meant = Variables.find(Name, Site, Where.InlineDepth);
  if (Meant.Kind == Meaning::Member)
    return lookUpMember(Name);
  if (Meant.Kind == Meaning::Unreachable)
    return fail("'" + Name + "' is not available in this function");
  if (Meant.Kind == Meaning::Ambiguous)
    return fail(explainAmbiguous(Name));
  if (!Meant.Kind || Meant.isType()) {
    if (const VertexField *Field = Variables.findField(Name))
      return getField(*Field);
    return Meant.Kind || Variables.getNames().hasQualified(Name)
               ? needsCompiler()
               : lookUpSymbol(Name);
  }

  Variable Found = Variable::describe(Meant.Die, Site);
  FrameRule Rule = Found.Where;
  if (!Rule.Kind || (Where.Depth && !isKeptAcrossCalls(Rule.Base)))
    return lookUpSplit(Name, Found.Type);
  Term Offset = Term::word(Rule.Offset);
  if (Rule.Kind == FrameRule::Memory)
    return follow({Found.Type,
                   Rule.Base == mreg::Zero
                       ? Offset
                       : apply(Operator::Add,
                               {loadRegister(Rule.Base, {'u', 4}), Offset}),
                   {}});

  std::optional<NumberType> Type = Found.Type.getValueType();
  if (Found.Type.isReference())
    Type = NumberType{'u', 4};
  DebugType Enumeration;
  if (Meant.Die.getTag() == DW_TAG_enumerator) {
    Enumeration = DebugType(Meant.Die.getParent());
    Type = isIntEnumerator(Meant.Die) ? NumberType{'i', 4}
                                      : Enumeration.getValueType();
  }
  if (!Type || Type->Size > sizeof(uint32_t))
    return lookUpSplit(Name, Found.Type);
  return follow({Found.Type,
                 std::nullopt,
                 Rule.Base == mreg::Zero
                     ? Term{Number::truncate(*Type, Offset.Value.Bits)}
                     : loadRegister(Rule.Base, *Type),
                 {},
                 {},
                 Enumeration});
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
  std::optional<ClassMember> Member =
      ClassMember::find(Whole.Type.getDie(), Name);
  if (!Whole.Address || !Member || !Member->isField() || !Member->Offset)
    return needsCompiler();
  Term Part =
      apply(Operator::Add, {*Whole.Address, Term::word(*Member->Offset)});
  auto Offset = toUnsigned(Member->Die.find(DW_AT_data_member_location));
  auto Bit = toUnsigned(Member->Die.find(DW_AT_data_bit_offset));
  auto Width = toUnsigned(Member->Die.find(DW_AT_bit_size));
  if (Offset && !Width)
    return follow({DebugType::of(Member->Die),
                   apply(Operator::Add, {Part, Term::word(*Offset)}),
                   {}});
  if (Bit && Width && !isJoined(Part.getAddress()))
    return {{},
            std::nullopt,
            {},
            VariablePlace::ofField(8 * Part.getAddress() + *Bit, *Width)};
  return needsCompiler();
}

Operand Evaluator::call(const Operand &Object, StringRef Name,
                        const std::optional<Term> &Argument) {
  if (Object.Data && Name == "size" && !Argument && Object.Data->getCount())
    return Operand::of(Term::word(*Object.Data->getCount()));

  DebugType Element;
  std::optional<Container> Layout = Container::of(Object.Type, Element);
  std::optional<Container::Method> Method =
      Layout ? Layout->findMethod(Name) : std::nullopt;
  // The debug information may have no type for a pointer to the elements.
  if (!Method || !Object.Address || Method == Container::Data ||
      Method == Container::End ||
      Argument.has_value() != (Method == Container::At) ||
      (Argument && Argument->Value.Type.Kind == 'f'))
    return needsCompiler();

  Expected<Term> Result =
      Layout->call(*Method, *Object.Address, Argument.value_or(Term()),
                   [&](const Term &Address, NumberType Type) {
                     return load(Address, Type);
                   });
  if (!Result)
    return fail(Layout->isInline() ? toString(Result.takeError())
                                   : noteExit(toString(Result.takeError())));
  if (Method < Container::At)
    return Operand::of(*Result);
  noteOwner(*Layout, *Method, Object, Argument.value_or(Term()), *Result);
  if (Layout->getKind() != Container::Bits)
    return {Element, *Result, {}};
  Term Eight = Term::word(8);
  Term Byte = load(apply(Operator::Divide, {*Result, Eight}), {'u', 1});
  Term Mask =
      apply(Operator::ShiftLeft,
            {Term::word(1), apply(Operator::Remainder, {*Result, Eight})});
  return Operand::of(
      apply(Operator::NotEqual,
            {apply(Operator::BitAnd, {Byte, Mask}), Term::word(0)}));
}

/// A destructor leaves its container empty.
std::string Evaluator::noteExit(std::string Message) const {
  if (hasExited())
    Message += "; the program has exited, so the container may have been "
               "destroyed";
  return Message;
}

void Evaluator::noteOwner(const Container &Layout, Container::Method Method,
                          const Operand &Object, const Term &Index,
                          const Term &Result) {
  uint32_t Begin = Object.Address->getAddress();
  if (Dev && !isJoined(Begin) &&
      is_contained(
          {"vector", "valarray", "basic_string", "unique_ptr", "shared_ptr"},
          getLibraryTemplate(Object.Type)))
    Owners.push_back(
        {Layout,
         {Begin, uint32_t(Begin + Object.Type.getSize().value_or(4))},
         Method,
         int64_t(Index.Value.Bits),
         Result.getAddress()});
}

/// Only with a device. \p Method is one that cannot fail.
uint32_t Evaluator::measure(const Container &Layout, Container::Method Method,
                            const Operand &Object) {
  Term Result = cantFail(Layout.call(Method, *Object.Address, {},
                                     [&](const Term &Address, NumberType Type) {
                                       return load(Address, Type);
                                     }));
  noteOwner(Layout, Method, Object, {}, Result);
  return Result.getAddress();
}

/// The bytes that hold the elements of \p Op, if it is a `vector<bool>`.
std::optional<Image::Range> Evaluator::findBits(const Operand &Op) {
  DebugType Element;
  std::optional<Container> Layout = Container::of(Op.Type, Element);
  if (!Op.Address || !Layout || Layout->getKind() != Container::Bits)
    return std::nullopt;
  uint32_t First = measure(*Layout, Container::Data, Op);
  uint32_t Count = measure(*Layout, Container::Size, Op);
  return Image::Range{First / 8, uint32_t(First / 8 + divideCeil(Count, 8))};
}

/// Only with a device.
std::optional<DataPlace> Evaluator::findData(const Operand &Op) {
  if (!Op.Address)
    return std::nullopt;
  DebugType Element;
  std::optional<Container> Layout = Container::of(Op.Type, Element);
  if (!Layout || !Layout->isSequence()) {
    if (isJoined(Op.Address->getAddress()))
      return std::nullopt;
    return DataPlace{Op.Address->getAddress(), Op.Type, std::nullopt, HasRead};
  }

  uint32_t Address = measure(*Layout, Container::Data, Op);
  uint32_t Count = measure(*Layout, Container::Size, Op);
  if (isJoined(Address))
    return std::nullopt;
  if (Count && !Variables.getArchitecture().contains(
                   Address, SaturatingMultiply<uint64_t>(
                                Count, Element.getSize().value_or(0)))) {
    fail(formatv("the container is damaged, or not yet constructed: it has {0} "
                 "elements at {1:x}",
                 Count, Address));
    return std::nullopt;
  }
  return DataPlace{Address, Element, Count, HasRead};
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
    return call(Whole, "operator[]", Index);
  DebugType Element = Whole.Type.getElement();
  std::optional<uint64_t> Size = Element.getSize();
  if (!Size)
    return needsCompiler();
  Term Offset = apply(Operator::Multiply, {Index, Term::word(*Size)});
  return {Element, apply(Operator::Add, {*Start, Offset}), {}};
}

std::vector<uint8_t> Evaluator::read(uint32_t Address, uint64_t Size) {
  HasRead = true;
  if (isJoined(Address) && isJoined(Address + Size - 1))
    return ArrayRef(Joined).slice(Address - JoinedAddress, Size);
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
  std::optional<NumberType> Type = Op.Type.getValueType();
  if (!Type || !Type->isReal())
    return needsCompiler().Value;
  return load(*Op.Address, *Type);
}

Term Evaluator::apply(Operator Op, ArrayRef<Term> Operands) {
  std::optional<Term> Result = Term::apply(Op, Operands);
  return Result ? *Result : needsCompiler().Value;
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

static bool isNullPointer(const QuickExpression &N) {
  return N.Kind == QuickExpression::Name && N.Text == "nullptr";
}

Term Evaluator::compareWithNull(const Node &N) {
  Operand Op = evaluate(N.Operands[isNullPointer(N.Operands[0])]);
  if (is_contained({"unique_ptr", "shared_ptr"}, getLibraryTemplate(Op.Type)))
    Op = call(Op, "operator bool");
  else if (!Op.Type.is(DW_TAG_pointer_type))
    needsCompiler();
  return apply(N.Op, {load(Op), Term::word(0)});
}

Term Evaluator::evaluateOperator(const Node &N) {
  if ((N.Op == Operator::Equal || N.Op == Operator::NotEqual) &&
      any_of(N.Operands, isNullPointer))
    return compareWithNull(N);
  if (N.Op == Operator::And || N.Op == Operator::Or)
    return evaluateLogic(N);
  SmallVector<Term, 2> Values;
  for (const Node &Part : N.Operands) {
    Operand Op = evaluate(Part);
    // Arithmetic on these has rules of its own.
    if (!givesBool(N.Op) && (Op.Type.is(DW_TAG_pointer_type) ||
                             Op.Type.is(DW_TAG_enumeration_type)))
      needsCompiler();
    // The compiler refuses it if the sign could matter.
    if ((Op.Type.hasUnknownPromotion() ||
         Op.Enumeration.hasUnknownPromotion()) &&
        !is_contained({Operator::Equal, Operator::NotEqual}, N.Op))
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
    return isNullPointer(N) ? needsCompiler() : lookUp(N.Text);
  case Node::Member:
    return getMember(evaluate(N.Operands[0]), N.Text);
  case Node::Dereference: {
    // `*edge` is the number or the vector itself.
    Operand Pointer = evaluate(N.Operands[0]);
    if (Pointer.Data)
      return Pointer;
    return Pointer.Type.is(DW_TAG_pointer_type) ||
                   Pointer.Type.is(DW_TAG_array_type)
               ? getElement(Pointer, Term::word(0))
               : call(Pointer, "operator*");
  }
  case Node::Call: {
    Operand Object = evaluate(N.Operands[0]);
    return N.Operands.size() == 1
               ? call(Object, N.Text)
               : call(Object, N.Text, load(evaluate(N.Operands[1])));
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
  std::optional<DataPlace> Data = findData(Op);
  if (Data && Data->Count == 0u && Data->IsIndirect && hasExited())
    fail(noteExit("the size is 0"));
  if (Data && Data->Count)
    Result.Shape = {*Data->Count};
  DebugType Element = flattenArrays(Data ? Data->Type : Op.Type, Result.Shape);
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
  } else if (Type && Type->Kind != 'c' && Data && Data->getSize() &&
             !is_contained(Result.Shape, 0)) {
    readNumbers(*Type, {Data->Address, Data->Address + Data->getSize()},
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
  std::optional<DataPlace> Data = findData(Op);
  std::optional<Image::Range> Bits = findBits(Op);
  if (!Failure.empty())
    return createStringError(Failure);
  if (Error E = checkNotScattered(getLibraryTemplate(Op.Type)))
    return E;
  if (!NeedsCompiler && Bits) {
    if (Bits->Begin == Bits->End)
      return createStringError(noteExit("the container is empty"));
    return VariablePlace{*Bits};
  }
  if (!NeedsCompiler && Op.Data) {
    if (std::optional<Image::Range> Bytes = Op.getDataRange())
      return VariablePlace{*Bytes};
    return createStringError("that field is not one stretch of memory: name "
                             "one of its rows or elements");
  }
  // A local hides a symbol of its name, even when it has no place.
  if (NeedsCompiler && Root.Kind == Node::Name &&
      !Variables.find(Root.Text, Where.Concrete.Site, Where.InlineDepth)
           .isNear())
    if (std::vector<Image::Range> Symbols = Variables.findSymbols(Root.Text);
        Symbols.size() == 1)
      return VariablePlace{{Symbols[0].Begin, Symbols[0].End == Symbols[0].Begin
                                                  ? Symbols[0].Begin + 4
                                                  : Symbols[0].End}};
  if (!NeedsCompiler && Op.Field)
    return Op.Field;
  if (!NeedsCompiler && Root.Kind == Node::Name && !Op.Address)
    return createStringError("'" + Root.Text + "' is not in memory here");
  if (NeedsCompiler || !Data || !Data->Type.getSize())
    return std::nullopt;
  if (Data->Count == 0u)
    return createStringError(noteExit("the container is empty"));
  return VariablePlace{{Data->Address, Data->Address + Data->getSize()}};
}

Expected<std::optional<DataPlace>> Evaluator::locateData(const Operand &Op) {
  std::optional<DataPlace> Data = findData(Op);
  if (!Failure.empty())
    return createStringError(Failure);
  return NeedsCompiler || !Data || !Data->Type.getSize() ? std::nullopt : Data;
}

Expected<std::optional<DataPlace>> ipu::locateData(const QuickExpression &Path,
                                                   Device &Dev,
                                                   const Scope &Where,
                                                   VariableIndex &Variables) {
  return locateData(Path, Dev, Where, Variables, /*Join=*/{});
}

Expected<std::optional<DataPlace>>
ipu::locateData(const QuickExpression &Path, Device &Dev, const Scope &Where,
                VariableIndex &Variables, VariableJoiner Join) {
  Evaluator Reader(&Dev, Where, Variables, Join);
  return Reader.locateData(Reader.evaluate(Path));
}

Expected<std::optional<DataPlace>> ipu::locateData(DebugType Type,
                                                   uint32_t Address,
                                                   Device &Dev, unsigned Tile,
                                                   VariableIndex &Variables) {
  return Evaluator(&Dev, {Tile, 0, {}}, Variables)
      .locateData({Type, Term::word(Address), {}});
}

Expected<std::optional<VariablePlace>> ipu::locate(const QuickExpression &Path,
                                                   Device &Dev,
                                                   const Scope &Where,
                                                   VariableIndex &Variables) {
  return locate(Path, Dev, Where, Variables, /*Join=*/{});
}

Expected<std::optional<VariablePlace>>
ipu::locate(const QuickExpression &Path, Device &Dev, const Scope &Where,
            VariableIndex &Variables, VariableJoiner Join) {
  Evaluator Reader(&Dev, Where, Variables, Join);
  Expected<std::optional<VariablePlace>> Place = Reader.locate(Path);
  if (Place && *Place)
    (*Place)->Owners = Reader.getOwners().vec();
  return Place;
}

std::vector<Step> ipu::compileCondition(const QuickExpression &Expression,
                                        const Scope &Where,
                                        VariableIndex &Variables) {
  return Evaluator(nullptr, Where, Variables).compile(Expression).getSteps();
}
