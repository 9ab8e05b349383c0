//===-- Condition.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Condition.h"
#include "ipu/arch/Registers.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace llvm;

using Step = Condition::Step;

bool Step::operator==(const Step &Other) const {
  auto Fields = [](const Step &S) {
    return std::tie(S.Kind, S.Value.Type, S.Value.Bits, S.Reg.In, S.Reg.Index,
                    S.Op);
  };
  return Fields(*this) == Fields(Other);
}

static unsigned countOperands(const Step &S) {
  if (S.Kind == Step::Apply)
    return isUnary(S.Op) ? 1 : 2;
  return S.Kind == Step::Load;
}

/// Reading any other register could have an effect.
static bool mayRead(RegisterId Reg) {
  if (Reg.In == RegisterId::Loop)
    return Reg.Index == RegisterId::Iteration;
  return (Reg.In == RegisterId::Main || Reg.In == RegisterId::Aux) &&
         Reg.Index < RegistersPerFile;
}

/// Says what is wrong with \p S, if anything is.
static const char *findFault(const Step &S) {
  const auto &[Type, Bits] = S.Value;
  if (S.Kind > Step::Apply || S.Op > Operator::Or)
    return "is of no known kind";
  if (!Type.isReal() || Number::truncate(Type, Bits).Bits != Bits)
    return "has no valid number";
  if (S.Kind == Step::Register && (!mayRead(S.Reg) || Type.Size > 4))
    return "reads a register that it may not";
  return nullptr;
}

Expected<Condition> Condition::create(std::vector<Step> Steps,
                                      unsigned Contexts) {
  if (Steps.size() > MostSteps)
    return makeError("a condition can have at most {0} steps", MostSteps);
  if (Contexts > AllContexts)
    return makeError("a condition names a context that no tile has");
  size_t Depth = 0;
  for (auto [Index, S] : enumerate(Steps)) {
    if (const char *Fault = findFault(S))
      return makeError("step {0} of a condition {1}", Index, Fault);
    if (Depth < countOperands(S))
      return makeError("step {0} of a condition lacks an operand", Index);
    Depth = Depth - countOperands(S) + 1;
  }
  if (Depth > 1)
    return makeError("a condition has {0} results", Depth);
  Condition Made;
  Made.Steps = std::make_shared<const std::vector<Step>>(std::move(Steps));
  Made.Contexts = Contexts;
  return Made;
}

using Value = std::optional<Number>;

static Value applyOperator(Operator Op, ArrayRef<Value> Operands) {
  const Value &Left = Operands.front(), &Right = Operands.back();
  if (!Left)
    return std::nullopt;
  if (isUnary(Op))
    return applyUnary(Op, *Left);
  if (Op == (isTrue(*Left) ? Operator::Or : Operator::And))
    return applyBinary(Op, *Left, *Left);
  return Right ? applyBinary(Op, *Left, *Right) : std::nullopt;
}

static Value perform(const Step &S, ArrayRef<Value> Operands, unsigned Tile,
                     unsigned Context, Condition::Reader &State) {
  switch (S.Kind) {
  case Step::Constant:
    return S.Value;
  case Step::Unknown:
    return std::nullopt;
  case Step::Tile:
    return Number::truncate({'i', 4}, Tile);
  case Step::Worker:
    return Number::truncate({'i', 4}, Context - 1);
  case Step::Register:
    if (std::optional<uint32_t> Word = State.readRegister(S.Reg))
      return Number::truncate(S.Value.Type, *Word);
    return std::nullopt;
  case Step::Load:
    if (const Value &Address = Operands[0];
        Address && Address->Type.Kind != 'f')
      return State.readNumber(Address->Bits, S.Value.Type);
    return std::nullopt;
  case Step::Apply:
    return applyOperator(S.Op, Operands);
  }
  llvm_unreachable("create() has checked the kind");
}

bool Condition::mayHold(unsigned Tile, unsigned Context, Reader &State) const {
  if (!(Contexts >> Context & 1))
    return false;
  SmallVector<Value, 8> Stack;
  for (const Step &S : steps()) {
    unsigned Count = countOperands(S);
    Value Result =
        perform(S, ArrayRef(Stack).take_back(Count), Tile, Context, State);
    Stack.pop_back_n(Count);
    Stack.push_back(Result);
  }
  return Stack.empty() || !Stack[0] || isTrue(*Stack[0]);
}

bool Condition::mayHoldOn(unsigned Tile) const {
  struct AnyState final : Reader {
    std::optional<uint32_t> readRegister(RegisterId) override { return {}; }
    std::optional<Number> readNumber(uint32_t, NumberType) override {
      return {};
    }
  } State;
  return any_of(seq(NumContexts),
                [&](unsigned C) { return mayHold(Tile, C, State); });
}
