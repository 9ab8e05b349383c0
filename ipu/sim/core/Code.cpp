//===-- Code.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/core/Code.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/guard/Guards.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

// Filled by the first decode, which comes before any use.
static Definitions Table;

Handler sim::getDefinition(Opcode Code) {
  [[maybe_unused]] static const bool Filled = [] {
    defineInteger(Table);
    defineControl(Table);
    defineLoadStore(Table);
    defineSingle(Table);
    defineHalf(Table);
    defineAccumulate(Table);
    defineMatrix(Table);
    defineRandom(Table);
    defineSend(Table);
    return true;
  }();
  return Table[unsigned(Code)];
}

static uint64_t runNothing(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  C.PC = I->PC;
  return Fuel;
}

static uint64_t runNextPage(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  if (const Op *Next = T.Mem.findCode(I->PC)) [[clang::musttail]]
    return Next->Run(T, C, Next, Fuel);
  return runNothing(T, C, I, Fuel);
}

Op Op::undecoded(uint32_t PC) {
  return {runNothing, 0, PC, Undecoded, 0, {}, {}};
}

Op Op::continuation(uint32_t PC) {
  return {runNextPage, 0, PC, Undecoded, 0, {}, {}};
}

/// What follows once both halves of a bundle have retired.
LLVM_ATTRIBUTE_ALWAYS_INLINE static uint64_t
leaveBundle(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  ++T.Retired; // The caller counts one for each unit of fuel.
  if (!C.Jumped)
    C.PC = I[2].PC;
  if (--Fuel == 0 || (C.Jumped && (C.RepeatCount || T.YieldsAtJumps)))
    return Fuel;
  const Op *Next = C.Jumped ? T.Mem.findCode(C.PC) : I + 2;
  if (!Next)
    return Fuel;
  [[clang::musttail]] return Next->Run(T, C, Next, Fuel);
}

/// A bundle with `fnop`, as are most in a `rpt` loop over integers.
static uint64_t runPaddedBundle(Tile &T, Context &C, const Op *I,
                                uint64_t Fuel) {
  if (!C.isWorker())
    return runNothing(T, C, I, Fuel);
  C.PC = I->PC;
  C.Jumped = false;
  if (LLVM_UNLIKELY(Table[I->Form](T, C, I, 1)))
    return Fuel;
  [[clang::musttail]] return leaveBundle(T, C, I, Fuel);
}

/// The auxiliary instruction goes first, since it can be taken back: its
/// \p ResultWords wait in staging until the main one has retired too.
template <unsigned ResultWords>
static uint64_t runBundle(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  if (!C.isWorker())
    return runNothing(T, C, I, Fuel);
  FloatState Before = C.Float;
  if (LLVM_UNLIKELY(Table[I[1].Form](T, C, I + 1, 1))) {
    C.PC = I->PC;
    T.rehearse(C, I, Table[I->Form]);
    return Fuel;
  }
  C.PC = I->PC;
  C.Jumped = false;
  if (LLVM_UNLIKELY(Table[I->Form](T, C, I, 1))) {
    C.Float = Before;
    return Fuel;
  }
  commitResult<ResultWords>(C, I[1]);
  [[clang::musttail]] return leaveBundle(T, C, I, Fuel);
}

static uint64_t runSingle(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  [[clang::musttail]] return Table[I->Form](T, C, I, Fuel);
}

/// Apart from runGuarded, so that that has no registers to save.
template <typename Guard, Handler Run>
LLVM_ATTRIBUTE_NOINLINE static uint64_t runChecked(Tile &T, Context &C,
                                                   const Op *I, uint64_t Fuel) {
  if (!Guard::check(T, C, *I))
    return runNothing(T, C, I, Fuel);
  [[clang::musttail]] return Run(T, C, I, Fuel);
}

template <typename Guard, Handler Run>
static uint64_t runGuarded(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  if (LLVM_LIKELY(Guard::passQuickly(T, C, *I))) [[clang::musttail]]
    return Run(T, C, I, Fuel);
  [[clang::musttail]] return runChecked<Guard, Run>(T, C, I, Fuel);
}

/// Each handler that a decoded instruction can have, and the same with a guard.
template <typename Guard, Handler... Bundles>
static constexpr std::pair<Handler, Handler> GuardedHandlers[] = {
    {runSingle, runGuarded<Guard, runSingle>},
    {Bundles, runGuarded<Guard, Bundles>}...};

template <typename Guard>
static ArrayRef<std::pair<Handler, Handler>> getGuardedHandlers() {
  return GuardedHandlers<Guard, runPaddedBundle, runBundle<0>, runBundle<1>,
                         runBundle<2>>;
}

template <typename Guard> void sim::addGuard(Op &I) {
  Handler Plain = I.Kind == Op::Single ? runSingle : I.Run;
  for (auto [Run, Guarded] : getGuardedHandlers<Guard>())
    if (Run == Plain)
      I.Run = Guarded;
}

template <unsigned Index = 0>
static std::optional<Guarding> findGuardFrom(Handler Run) {
  if constexpr (Index == std::tuple_size_v<guard::All>) {
    return std::nullopt;
  } else {
    using Guard = std::tuple_element_t<Index, guard::All>;
    if (is_contained(make_second_range(getGuardedHandlers<Guard>()), Run))
      return Guarding{Index, Guard::check};
    return findGuardFrom<Index + 1>(Run);
  }
}

std::optional<Guarding> sim::findGuard(const Op &I) {
  return findGuardFrom(I.Run);
}

template void sim::addGuard<guard::Growth>(Op &);
template void sim::addGuard<guard::Push>(Op &);
template void sim::addGuard<guard::MergeLoad>(Op &);
template void sim::addGuard<guard::RoutineLoad>(Op &);
template void sim::addGuard<guard::RoutineStore>(Op &);
template void sim::addGuard<guard::MergeStore>(Op &);
template void sim::addGuard<guard::PointerCall<false>>(Op &);
template void sim::addGuard<guard::PointerCall<true>>(Op &);

static unsigned getPlace(const OperandInfo &Operand, uint32_t Number) {
  return Operand.isMain() ? Number : Context::FirstAux + Number;
}

static constexpr uint32_t AuxPlaces = ~0u << Context::FirstAux;

/// Adds the places that \p I writes to \p Written, and returns those that were
/// there already.
static uint32_t addWrites(const Instruction &I, uint32_t &Written) {
  uint32_t Twice = 0;
  for (auto [Operand, Value] : zip_first(I.Form->Operands, I.Operands)) {
    if (!Operand.IsWritten)
      continue;
    uint32_t Places = maskTrailingOnes<uint32_t>(Operand.numRegisters())
                      << getPlace(Operand, Value);
    Twice |= Written & Places;
    Written |= Places;
  }
  return Twice;
}

template <typename... Ts>
static Fault invalid(const char *Format, Ts &&...Values) {
  return {Exception::INVALID_INSTR,
          formatv(Format, std::forward<Ts>(Values)...)};
}

static Fault checkWord(const Architecture &Arch, uint32_t Word,
                       const std::optional<Instruction> &I, const Context *C) {
  if (!I)
    return invalid("{0:x8} is not an instruction", Word);
  const InstructionForm &Form = *I->Form;
  if (!Form.existsOn(Arch))
    return invalid("this form of {0} does not exist on {1}", Form.Mnemonic,
                   Arch.Name);
  if (C && C->isWorker() && !Form.is(InstructionForm::Worker))
    return invalid("only the supervisor can execute {0}", Form.Mnemonic);
  if (C && !C->isWorker() && !Form.is(InstructionForm::Supervisor))
    return invalid("only a worker can execute this {0}", Form.Mnemonic);
  if (!getDefinition(Form.Op))
    return invalid("{0} is not simulated, since its behaviour is unknown",
                   Form.Mnemonic);
  uint32_t Written = 0;
  if (addWrites(*I, Written) & (Context::WritablePlaces | AuxPlaces))
    return {Exception::INVALID_OP,
            formatv("the destinations of {0} overlap", Form.Mnemonic)};
  return {};
}

static Fault checkBundle(const Instruction &Main, const Instruction &Aux) {
  if (Main.Form->Lane != Lane::Main || Aux.Form->Lane != Lane::Aux)
    return invalid("a bundle needs a main and then an auxiliary instruction, "
                   "not {0} and {1}",
                   Main.Form->Mnemonic, Aux.Form->Mnemonic);
  uint32_t Written = 0;
  for (const Instruction *I : {&Main, &Aux}) {
    if (!I->Form->is(InstructionForm::Coissue))
      return invalid("{0} cannot be in a bundle", I->Form->Mnemonic);
    if (addWrites(*I, Written) & Context::WritablePlaces)
      return invalid("{0} and {1} in one bundle write the same register, "
                     "whose effect is unknown",
                     Main.Form->Mnemonic, Aux.Form->Mnemonic);
  }
  return {};
}

Fault sim::findProblem(const Architecture &Arch, uint32_t Word,
                       uint32_t NextWord, const Context *C) {
  if (isSendPicP(Word))
    return C && C->isWorker()
               ? invalid("only the supervisor can execute sendpicp")
               : Fault();
  if (startsBundle(Word) && C && !C->isWorker())
    return invalid("only a worker can execute a bundle");
  std::optional<Instruction> First = decode(Word);
  if (Fault F = checkWord(Arch, Word, First, C); F || !startsBundle(Word))
    return F;

  std::optional<Instruction> Second = decode(NextWord);
  if (Fault F = checkWord(Arch, NextWord, Second, C))
    return F;
  return checkBundle(*First, *Second);
}

/// Fills in all but the handler and kind, which another word may own.
static const InstructionForm &decodeOperands(uint32_t Word, Op &Result) {
  Instruction I = *decode(Word);
  Result.Word = Word;
  Result.Form = unsigned(I.opcode());
  // The Op may have held another instruction.
  std::fill(std::begin(Result.Source), std::end(Result.Source), 0);
  std::fill(std::begin(Result.Destination), std::end(Result.Destination), 0);
  for (auto [N, Operand] : enumerate(I.Form->Operands)) {
    if (!Operand.numRegisters())
      continue;
    unsigned Place = getPlace(Operand, I.Operands[N]);
    Result.Source[N] = Place;
    Result.Destination[N] =
        Context::WritablePlaces >> Place & 1 ? Place : Context::Sink;
  }
  return *I.Form;
}

void sim::decodeIssue(const Architecture &Arch, uint32_t Word,
                      uint32_t NextWord, Op *Ops) {
  Op &First = Ops[0];
  First.Word = Word;
  if (findProblem(Arch, Word, NextWord, nullptr)) {
    First.Kind = Op::Invalid;
    First.Run = runNothing;
    return;
  }
  First.Kind = Op::Single;
  if (isSendPicP(Word)) {
    First.Run = runSendPicP;
    return;
  }
  const InstructionForm &Main = decodeOperands(Word, First);
  First.Run = getDefinition(Main.Op);
  if (!startsBundle(Word))
    return;

  Op &Second = Ops[1];
  const InstructionForm &Aux = decodeOperands(NextWord, Second);
  unsigned ResultWords = 0;
  if (Aux.Operands[0].IsWritten && Second.Destination[0] != Context::Sink) {
    ResultWords = Aux.Operands[0].numRegisters();
    Second.Destination[0] = Context::Staging;
  }
  static constexpr Handler Bundles[] = {runBundle<0>, runBundle<1>,
                                        runBundle<2>};
  bool IsPadded = Aux.Op == Opcode::SETZI_az && !ResultWords;
  First.Run = IsPadded ? runPaddedBundle : Bundles[ResultWords];
  constexpr unsigned Barred =
      InstructionForm::Control | InstructionForm::System;
  First.Kind =
      Main.is(Barred) || Aux.is(Barred) ? Op::Bundle : Op::RepeatableBundle;
}
