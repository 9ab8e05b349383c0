//===-- Checker.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Checker.h"
#include "ipu/sim/debug/Breaks.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// A finding waits for the end of a `rpt` loop, unless the user is watching its
/// iterations with a breakpoint.
static bool waitsForLoop(const Tile &T, const Context &C) {
  return C.RepeatCount && none_of(T.Debug.Breaks, [&](uint32_t Address) {
           return Address >= C.RepeatFirst && Address < C.RepeatEnd;
         });
}

bool Checker::mustStop(Tile &T, const Context &C, const Op &I) {
  if (LLVM_LIKELY(!(Due & C.mask())) || waitsForLoop(T, C) ||
      Operations[I.Form].Role == InstructionRole::Repeat)
    return false;
  if (T.InBurst)
    return true;
  Due &= ~C.mask();
  ContextState &S = Contexts[C.Id];
  S.IsBefore = Found.get()->Findings[*S.Finding].Notes[0].Stack[0] - C.PC <
               getIssueSize(I.Word);
  if (!Stops) {
    S.Finding.reset();
    return false;
  }
  T.Debug.Held |= C.mask();
  T.raise(Exception::RBRK);
  holdReady(T, ~C.mask());
  return true;
}

/// Calls the handler of \p I. In a burst, `nan` makes every floating-point flag
/// a trap. That ends the burst, and the instruction is then examined in its
/// slot.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t Checker::execute(Tile &T, Context &C,
                                                       const Op *I,
                                                       uint64_t Fuel,
                                                       bool MakesFloats) {
  if (!MakesFloats || !isOn(CheckKind::NaN) || !T.InBurst)
    return I->Run(T, C, I, Fuel);
  SaveAndRestore Status(C.Float.Status);
  SaveAndRestore Control(
      C.Float.Control, C.Float.Control | wcsr::FP_CTL_INV.mask() |
                           wcsr::FP_CTL_DIV0.mask() | wcsr::FP_CTL_OFLO.mask());
  return I->Run(T, C, I, Fuel);
}

/// Whether `stack` and `bounds` are sure to pass an access to tile memory. So
/// they are for most, which are to the context's stack or next to another.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
Checker::isUsable(const Tile &T, const Context &C, uint32_t Address,
                  unsigned Size, bool IsFromStack) const {
  if (Map->Stacks[C.Id].WithScratch.contains(Address))
    return true;
  const Span &Known = Usable[getUsableIndex(Address)];
  if (Known.contains(Address) && Address + Size <= Known.End && !IsFromStack)
    return true;
  const Routine *Callee = Contexts[C.Id].Active.Callee;
  return ((!ChecksStack && !ChecksBounds) ||
          (Callee && Callee->isAllocator())) &&
         T.Arch.contains(Address);
}

/// Issues as much of the run at \p I as cannot matter, and returns how much.
LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned
Checker::issueRun(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  const Run &Next = Map->Runs.get(*I);
  unsigned Length = std::min<uint64_t>(Next.Length, Fuel);
  if (C.RepeatCount)
    Length =
        std::min<unsigned>({Length, Next.Repeatable, (C.RepeatEnd - C.PC) / 8});
  if (!Length || (Values && Values->involves(C.Id, Next)))
    return 0;

  // The stores that define their words.
  struct {
    uint32_t Address;
    uint8_t Size, Position;
  } Firsts[Run::MaxAccesses];
  unsigned NumFirsts = 0;
  for (const ForeseenAccess &A : ArrayRef(Next.Accesses, Next.NumAccesses)) {
    uint32_t Address = A.getAddress(C);
    if (!MayRace && isUsable(T, C, Address, A.Size, A.IsFromStack)) {
      if (!Values || Values->isKnownDefined(Address, A.Size))
        continue;
      if (A.IsStore) {
        Firsts[NumFirsts++] = {Address, A.Size, A.Position};
        continue;
      }
    }
    Length = std::min<unsigned>(Length, A.Position);
    break;
  }
  if (!Length)
    return 0;

  unsigned Retired = Length - execute(T, C, I, Length, Next.MakesFloats);
  for (auto [Address, Size, Position] : ArrayRef(Firsts, NumFirsts))
    if (Position < Retired)
      Values->defineWords({Address, Address + Size});
  return Retired;
}

/// Takes the commonest instructions by short ways. Returns whether it retired.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool Checker::issue(Tile &T, Context &C,
                                                 const Op *I) {
  const Operation &O = Operations[I->Form];
  if (LLVM_UNLIKELY(Due || I->Kind < Op::Single))
    return issueAny(T, C, I);
  auto IsInvolved = [&](const Operation &Half, const Op &Operands) {
    return Values && Values->involves(C.Id, Half, Operands);
  };
  bool MakesFloats = O.MakesFloats;
  if (I->Word & BundleBit) {
    const Operation &Aux = Operations[I[1].Form];
    if (I->Kind == Op::Single || !Aux.IsQuiet || IsInvolved(Aux, I[1]))
      return issueAny(T, C, I);
    MakesFloats = Aux.MakesFloats;
  }

  if (O.IsPlainAccess)
    return issuePlainAccess(T, C, I, O, MakesFloats);
  if (IsInvolved(O, *I))
    return issueAny(T, C, I);
  if (O.IsQuiet || O.Role == InstructionRole::Repeat) {
    uint32_t Old = C.Regs[mreg::SP];
    if (execute(T, C, I, 1, MakesFloats))
      return false;
    if (C.Regs[mreg::SP] != Old)
      moveStack(T, C, *I, Old);
    return true;
  }
  if ((O.Role != InstructionRole::Call &&
       O.Role != InstructionRole::JumpIndirect) ||
      I->Destination[0] == mreg::SP)
    return issueAny(T, C, I);
  if (execute(T, C, I, 1, MakesFloats))
    return false;
  follow(T, C, *I, /*WereLive=*/0);
  return true;
}

bool Checker::issueOne(Tile &T, Context &C, const Op *I) {
  return issueAny(T, C, I);
}

uint64_t Checker::run(Tile &T, Context &C, uint64_t Fuel) {
  while (Fuel) {
    const Op *I = T.Mem.findCode(C.PC);
    bool IsRepeating = C.RepeatCount;
    if (!I || (IsRepeating && I->Kind != Op::RepeatableBundle))
      break;
    unsigned Retired = Fuel > 1 && !Due && T.Mem.sharesCode(C.PC)
                           ? issueRun(T, C, I, Fuel)
                           : 0;
    if (!Retired && !issue(T, C, I))
      break;
    Fuel -= std::max(Retired, 1u);
    if (IsRepeating)
      C.continueRepeat();
  }
  return Fuel;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Checker::inspectQuickly(const Tile &T,
                                                          const Context &C,
                                                          const Op &I,
                                                          Access A) {
  if (!isUsable(T, C, A.Address, A.Size, isFromStack(I)))
    return inspect(T, C, I, A);
  if (!MayRace)
    return;
  const ContextState &S = Contexts[C.Id];
  bool IsOfWords = (A.Size == 4 || A.Size == 8) && !(A.Address & (A.Size - 1));
  if (!IsOfWords || A.Place >= Context::Sink || S.Active.Callee ||
      S.HasLeftStack || Map->isAtomic(C.PC) ||
      !Races->accessQuickly(A.Address, A.Size / 4, getSite(C), C.Id, A.IsStore))
    inspect(T, C, I, A);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Checker::issuePlainAccess(Tile &T, Context &C,
                                                            const Op *I,
                                                            const Operation &O,
                                                            bool MakesFloats) {
  uint32_t Tainted = Values ? Values->getTainted(C.Id) : 0;
  if ((Tainted && ((Tainted >> I->Source[1] | Tainted >> I->Source[2] |
                    (Tainted >> I->Source[3] & O.Registers[3])) &
                   1)) ||
      I->Destination[0] == mreg::SP ||
      (I->Source[2] == mreg::SP && O.Form->Accesses[0].steps()))
    return issueAny(T, C, I);
  Access A = O.GetAccess[0](*I, C.Regs);
  inspectQuickly(T, C, *I, A);
  if ((Due && mustStop(T, C, *I)) || execute(T, C, I, 1, MakesFloats))
    return false;
  if (Values)
    Values->access(C.Id, A);
  return true;
}

bool Checker::issueAny(Tile &T, Context &C, const Op *I) {
  if (Due && mustStop(T, C, *I))
    return false;
  if (I->Kind < Op::Single || isSendPicP(I->Word))
    return !I->Run(T, C, I, 1);

  const Operation &Main = Operations[I->Form];
  const Op &Last = I[I->Kind != Op::Single];
  const Operation &Aux = Operations[Last.Form];
  bool MainInvolved = Values && Values->involves(C.Id, Main, *I);
  bool AuxInvolved = Values && &Last != I && Values->involves(C.Id, Aux, Last);

  if (MainInvolved)
    checkOperands(T, C, Main, *I);
  Accesses Made;
  if (Main.Role == InstructionRole::Memory)
    Made = getAccesses(T, Main, *I, C.Regs);
  for (const Access &A : Made)
    inspectQuickly(T, C, *I, A);
  if (Main.Role == InstructionRole::Trap &&
      Main.Form->Operands[0].extract(I->Word) % 2 == SystemCallTrap)
    checkSystemCall(T, C);
  if (Aux.MakesFloats && isOn(CheckKind::NaN) && !T.InBurst && C.isWorker() &&
      !Contexts[C.Id].Active.isMaths())
    if (std::optional<BadNumber> Bad =
            findBadNumber(T, C, Aux, Last, !HasSaturated))
      // An access gives its bundle a line, and the other half's is on its word.
      reportBadNumber(
          C,
          Contexts[C.Id].Calls.getSite(
              C.PC + (Main.Role == InstructionRole::Memory ? 4 : 0)),
          *Bad);
  if (Due && mustStop(T, C, *I))
    return false;
  // The host injects the other half of a trap's bundle.
  if (Main.Role == InstructionRole::Trap && AuxInvolved)
    Values->assign(C.Id, Values->evaluate(T, C.Id, Aux, Last, C.Regs));

  // The instruction may overwrite its own Op.
  const Op Issued[] = {*I, Last};
  const RegisterValues Before = C.Regs;
  unsigned WereLive = T.Live;
  if (execute(T, C, I, 1, Aux.MakesFloats))
    return false;

  if (Values) {
    Definedness::Result Staged;
    if (AuxInvolved)
      Staged = Values->evaluate(T, C.Id, Aux, Issued[1], Before);
    if (MainInvolved && Made.empty())
      Values->assign(C.Id, Values->evaluate(T, C.Id, Main, Issued[0], Before));
    // A store takes its registers before a load of the same instruction.
    for (const Access &A : reverse(Made))
      Values->access(C.Id, A);
    if (AuxInvolved)
      Values->assign(C.Id, Staged);
  }
  if (C.Regs[mreg::SP] != Before[mreg::SP])
    moveStack(T, C, Issued[0], Before[mreg::SP]);
  if (Main.IsFollowed)
    follow(T, C, Issued[0], WereLive);
  return true;
}

/// Notes what \p I has done to the flow of control, and so to the order.
void Checker::follow(const Tile &T, const Context &C, const Op &I,
                     unsigned WereLive) {
  const Operation &O = Operations[I.Form];
  std::optional<SyncZone> Zone = T.Syncing;
  switch (O.Role) {
  case InstructionRole::Call:
    return call(C, I);
  case InstructionRole::JumpIndirect:
    if (C.Regs[mreg::LR] == I.PC + getIssueSize(I.Word) &&
        I.Source[0] != mreg::LR)
      return call(C, I);
    return jump(T, C, I);
  case InstructionRole::Launch:
    for (unsigned Worker = 1; Worker != NumContexts; ++Worker) {
      if (!((T.Live & ~WereLive) >> Worker & 1))
        continue;
      Contexts[Worker] = {};
      Due &= ~(1u << Worker);
      if (Races)
        Races->order(SupervisorContext, Worker);
    }
    if (Found.get() && !Found.get()->RacingWords.empty())
      Found.edit().RacingWords.clear();
    return updateMayRace(T);
  case InstructionRole::Exit:
  case InstructionRole::Sync:
    if (Zone && Zone >= SyncZone::LOCAL)
      joinEnded(T);
    return;
  case InstructionRole::Get:
    // A supervisor can also wait for its workers by polling.
    if (!C.isWorker() && O.Form->Operands[1].extract(I.Word) == scsr::CTXT_STS)
      joinEnded(T);
    return;
  default:
    return;
  }
}

void Checker::joinEnded(const Tile &T) {
  for (unsigned Worker = 1; Races && Worker != NumContexts; ++Worker)
    if (!(T.Live >> Worker & 1))
      Races->order(Worker, SupervisorContext);
  updateMayRace(T);
}

/// A context that runs alone, after all that has been and before all that will
/// be, needs no record of its accesses. That is the usual state of `main`.
void Checker::updateMayRace(const Tile &T) {
  unsigned Live = T.Live;
  bool IsAlone =
      !Live || (has_single_bit(Live) && T.Syncing >= SyncZone::LOCAL);
  MayRace = Races && !(IsAlone && Races->followsAll(Live ? countr_zero(Live)
                                                         : SupervisorContext));
}

//===----------------------------------------------------------------------===//
// The host
//===----------------------------------------------------------------------===//

void Checker::defineRegister(unsigned Context, unsigned Place) {
  if (Values)
    Values->defineRegister(Context, Place);
}

void Checker::defineMemory(Span Bytes) {
  if (Values)
    Values->define(Bytes);
}

/// The debugger puts back the registers that it borrows, so only its stores
/// count.
void Checker::injected(const Tile &T, const Context &C, const Op &I) {
  const Operation &O = Operations[I.Form];
  if (!O.Form->is(InstructionForm::Store) || O.Form->is(InstructionForm::Load))
    return;
  for (const Access &A : getAccesses(T, O, I, C.Regs))
    if (T.Arch.contains(A.Address, A.Size))
      defineMemory({A.Address, A.Address + A.Size});
}
