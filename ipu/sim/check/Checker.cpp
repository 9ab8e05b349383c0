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

bool Checker::isDue(const Tile &T, const Context &C, const Op &I) const {
  return (Due & C.mask()) && !waitsForLoop(T, C) &&
         Operations[I.Form].Role != InstructionRole::Repeat;
}

/// \p C is to stop before \p I, if findings still stop it.
void Checker::takeDue(const Context &C, const Op &I) {
  Due &= ~C.mask();
  ContextState &S = Contexts[C.Id];
  S.IsBefore = Found.get()->Findings[*S.Finding].Notes[0].Stack[0] - C.PC <
               getIssueSize(I.Word);
  if (!Stops)
    S.Finding.reset();
}

bool Checker::mustStop(Tile &T, const Context &C, const Op &I) {
  if (!isDue(T, C, I))
    return false;
  if (T.InBurst || T.History.IsReplaying)
    return T.InBurst;
  takeDue(C, I);
  if (!Stops)
    return false;
  T.Debug.Held |= C.mask();
  T.raise(Exception::RBRK);
  holdReady(T, ~C.mask());
  return true;
}

/// Whether \p I is an instruction that the checkers know nothing of.
static bool isOpaque(const Op &I) {
  return I.Kind < Op::Single || isSendPicP(I.Word);
}

bool Checker::stopsBefore(Tile &T, Context &C) {
  if (!T.Arch.isExecutable(C.PC))
    return false;
  const Op *I = T.Mem.fetch(C.PC);
  if (!isDue(T, C, *I) && !isOpaque(*I)) {
    Issuing X(I, Operations);
    inspect(T, C, X);
  }
  if (!isDue(T, C, *I))
    return false;
  takeDue(C, *I);
  return Stops;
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

uint64_t Checker::run(Tile &T, Context &C, uint64_t Fuel) {
  // A branch leads back to the interpreter's code.
  SaveAndRestore Yields(T.YieldsAtJumps, true);
  while (Fuel) {
    const Op *I = T.Mem.findCode(C.PC);
    bool IsRepeating = C.RepeatCount;
    if (!I || (IsRepeating && I->Kind != Op::RepeatableBundle))
      break;
    uint64_t Retired = 0;
    if (LLVM_LIKELY(!(Due & C.mask()) && T.Mem.sharesCode(C.PC))) {
      const Op *Checked = Map->Checked.get(*I);
      Retired = Fuel;
      if (IsRepeating)
        Retired = std::min<uint64_t>(
            Fuel, std::min<uint32_t>(CheckedCode::getStep(Checked).Repeatable,
                                     std::max((C.RepeatEnd - C.PC) / 8, 1u)));
      Retired -= execute(T, C, Checked, Retired, /*MakesFloats=*/true);
    }
    if (!Retired && !(Retired = issue(T, C, I)))
      break;
    Fuel -= Retired;
    if (IsRepeating)
      C.continueRepeat();
  }
  return Fuel;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE
Checker::Issuing::Issuing(const Op *I, const Operation *Operations)
    : First(*I), Last(I[I->Kind != Op::Single]), Main(Operations[First.Form]),
      Aux(Operations[Last.Form]), MainPlaces(Main.getPlaces(First)),
      AuxPlaces(I->Kind == Op::Single ? 0 : Aux.getPlaces(Last)) {}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Checker::inspect(Tile &T, const Context &C,
                                                   Issuing &X) {
  ContextState &S = Contexts[C.Id];
  const Operation &Main = X.Main;
  if (Main.Role == InstructionRole::Memory) {
    for (auto [Info, Get] : zip_first(Main.Form->Accesses, Main.GetAccess)) {
      X.Made.push_back(Info.loadsWeights()
                           ? getAccesses(T, Main, X.First, C.Regs).front()
                           : Get(X.First, C.Regs));
      X.Made.back().Pointer = S.Tags.getPointer(Main, X.First, Info);
    }
  }
  if (S.Watched) {
    if (Values && (Values->getTainted(C.Id) & X.MainPlaces))
      checkOperands(T, C, Main, X.First, *Values);
    if (S.WatchedBesides)
      checkUses(T, C, X);
  }
  for (auto [A, Doubted] : zip_first(X.Made, X.Doubts))
    Doubted = inspect(T, C, X.First, A);

  if (Main.Role == InstructionRole::Trap &&
      Main.Form->Operands[0].extract(X.First.Word) % 2 == SystemCallTrap)
    checkSystemCall(T, C);
  if (Main.Role == InstructionRole::Exit && S.Running)
    checkExit(T, C, X.First);
  if (X.Aux.MakesFloats && isOn(CheckKind::NaN) && !T.InBurst && C.isWorker() &&
      !S.Active.isMaths())
    if (std::optional<BadNumber> Bad =
            findBadNumber(T, C, X.Aux, X.Last, !HasSaturated))
      // An access gives its bundle a line, and the other half's is on its word.
      reportBadNumber(
          C,
          S.Calls.getSite(C.PC +
                          (Main.Role == InstructionRole::Memory ? 4 : 0)),
          *Bad);
}

/// Returns whether \p I has retired.
bool Checker::issue(Tile &T, Context &C, const Op *I) {
  if (Due && mustStop(T, C, *I))
    return false;
  if (isOpaque(*I))
    return !I->Run(T, C, I, 1);
  Issuing X(I, Operations);
  inspect(T, C, X);
  if (Due && mustStop(T, C, *I))
    return false;

  // The host injects the other half of a trap's bundle.
  if (X.Main.Role == InstructionRole::Trap) {
    followTags(C, X, C.Regs);
    if (Values)
      followValues(T, C, X, C.Regs, *Values);
    updateWatched(C.Id);
  }
  RegisterValues Before;
  std::copy_n(C.Regs.begin(), Context::Sink, Before.begin());
  unsigned WereLive = T.Live;
  if (execute(T, C, I, 1, X.Aux.MakesFloats))
    return false;

  ContextState &S = Contexts[C.Id];
  followTags(C, X, Before);
  if (Values)
    followValues(T, C, X, Before, *Values);
  if (const Definedness *Stray = Strays.get();
      Stray && (Stray->getTainted(C.Id) & (X.MainPlaces | X.AuxPlaces)))
    followValues(T, C, X, Before, Strays.edit());
  if (S.WatchedBesides || X.Doubts != decltype(X.Doubts)())
    followLoads(C, X);
  if (S.Running && ChecksBounds)
    followRecords(C, X);
  updateWatched(C.Id);
  if (C.Regs[mreg::SP] != Before[mreg::SP])
    moveStack(T, C, X.First, Before[mreg::SP]);
  if (X.Main.IsFollowed)
    followControl(T, C, X.First, WereLive);
  return true;
}

/// \p Shadows is either Values or Strays.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Checker::followValues(Tile &T, const Context &C, const Issuing &X,
                      const RegisterValues &Before, Definedness &Shadows) {
  uint32_t Tainted = Shadows.getTainted(C.Id);
  Definedness::Result Staged;
  if (Tainted & X.AuxPlaces)
    Staged = Shadows.evaluate(T, C.Id, X.Aux, X.Last, Before);
  if ((Tainted & X.MainPlaces) && X.Made.empty())
    Shadows.assign(C.Id, Shadows.evaluate(T, C.Id, X.Main, X.First, Before));
  // A store takes its registers before a load of the same instruction.
  for (size_t N = X.Made.size(); N--;) {
    const Access &A = X.Made[N];
    if (Values && &Shadows == &*Values && X.Doubts[N] != Doubt::Bounds)
      Shadows.access(C.Id, A);
    else if (!A.IsStore)
      for (unsigned W = 0; W != A.countWords(); ++W)
        Shadows.defineRegister(C.Id, A.Place + W);
  }
  if (Staged.Count)
    Shadows.assign(C.Id, Staged);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
Checker::followTags(const Context &C, const Issuing &X,
                    const RegisterValues &Before) {
  ContextState &S = Contexts[C.Id];
  if (X.Made.empty()) {
    Flow F = Flow::of(X.Main, X.First);
    if (F.Rule == Flow::Pack)
      S.Tags.pack(X.First);
    else
      S.Tags[F.To] = F.Rule == Flow::Constant
                         ? Map->getConstantTag(X.First)
                         : S.Tags.evaluate(F.Rule, F, Before, S.Unchecked);
  }
  for (size_t N = X.Made.size(); N--;) {
    const Access &A = X.Made[N];
    for (unsigned W = 0; A.IsStore && W != A.countWords(); ++W)
      Stored.set(A.Address + 4 * W, S.Tags[A.Place + W]);
    S.Tags.step(X.Main, X.First, X.Main.Form->Accesses[N]);
    for (unsigned W = 0; !A.IsStore && W != A.countWords(); ++W)
      S.Tags[A.Place + W] = A.Size < 4 ? 0 : Stored.get(A.Address + 4 * W);
  }
  if (X.Aux.Written[0] && X.Aux.Form->Lane == Lane::Aux)
    S.Tags[X.Last.Source[0]] =
        S.Tags[X.Last.Source[0] + Log2_32(X.Aux.Written[0])] = 0;
}

/// Notes what \p I has done to the flow of control, and so to the order.
void Checker::followControl(const Tile &T, const Context &C, const Op &I,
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
    for (const Context &Worker : T.Contexts)
      if (T.Live & ~WereLive & Worker.mask())
        launch(Worker);
    if (Found.get() && !Found.get()->RacingWords.empty())
      Found.edit().RacingWords.clear();
    return updateMayRace(T);
  case InstructionRole::Exit:
    Contexts[C.Id].Running = nullptr;
    [[fallthrough]];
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

void Checker::launch(const Context &Worker) {
  Contexts[Worker.Id] = {};
  Due &= ~Worker.mask();
  if (Strays.get() && Strays.get()->getTainted(Worker.Id))
    Strays.edit().defineRegisters(Worker.Id);
  updateWatched(Worker.Id);
  updateUnchecked(Worker.Id);
  if (Races)
    Races->order(SupervisorContext, Worker.Id);
  // A supervisor vertex may give its workers any state.
  const Vertex *Started = Contexts[SupervisorContext].Running;
  if (!Started && Vertices)
    Started = Vertices->find(Worker.Regs[mreg::VertexBase], Worker.PC);
  Contexts[Worker.Id].Running = Started;
}

void Checker::updateUnchecked(unsigned Context) {
  ContextState &S = Contexts[Context];
  bool IsFree = (!ChecksStack && !ChecksBounds) ||
                (S.Active.Callee && S.Active.Callee->isAllocator());
  S.Unchecked = IsFree ? Map->Memory : Map->Stacks[Context].WithScratch;
  S.CheckedTags = IsFree || !ChecksBounds ? 0 : ~0u;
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
  if (Strays.get())
    Strays.edit().defineRegister(Context, Place);
  Contexts[Context].Tags[Place] = 0;
}

void Checker::defineMemory(Span Bytes) {
  if (Values)
    Values->define(Bytes);
  for (uint32_t Word = alignDown(Bytes.Begin, 4); Word < Bytes.End; Word += 4)
    Stored.set(Word, 0);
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
