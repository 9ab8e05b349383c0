//===-- CheckedCode.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The shadows change before the interpreter's handler runs, and that may yet
// fail. So a handler here makes only changes that can be made twice, or else it
// is sure that the instruction retires.

#include "ipu/sim/check/CheckedCode.h"
#include "ipu/sim/check/Checker.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// Leaves \p I to Checker::issue.
static uint64_t leave(Tile &, Context &C, const Op *I, uint64_t Fuel) {
  C.PC = I->PC;
  return Fuel;
}

static uint32_t getAddress(const Step &S, const Context &C) {
  return S.Value + C.Regs[S.Left] + C.Regs[S.Right] + S.Scale * C.Regs[S.Index];
}

static Tag getPointer(const Step &S, const RegisterTags &Tags) {
  return Tags[S.Left] + Tags[S.Right] +
         RegisterTags::scale(Tags[S.Index], S.Scale);
}

static uint32_t getTarget(const Op &Call) {
  return getForm(Opcode::CALL_mt).Operands[1].extract(Call.Word);
}

static void clearAux(const Step &S, RegisterTags &Tags) {
  Tags[S.FirstAux] = Tags[S.LastAux] = 0;
}

/// Goes on at the PC after \p I, without a return if that is in the same page.
LLVM_ATTRIBUTE_ALWAYS_INLINE static uint64_t goOn(Tile &T, Context &C,
                                                  const Op *I, uint64_t Fuel) {
  if (!Fuel || (C.PC ^ I->PC) >= CodePageSize)
    return Fuel;
  const Op *Next = I + (int32_t(C.PC - I->PC) >> 2);
  [[clang::musttail]] return Next->Run(T, C, Next, Fuel);
}

struct Checker::Handlers {
  template <Flow::FlowRule Rule, bool HasAux>
  static uint64_t compute(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    ContextState &Own = T.Checkers.get().Contexts[C.Id];
    if (LLVM_UNLIKELY(Own.Watched & S.Places)) [[clang::musttail]]
      return computeUndefined(T, C, I, Fuel);
    if (Rule == Flow::Constant)
      Own.Tags[S.To] = S.Value;
    else if (Rule != Flow::Keep)
      Own.Tags[S.To] = Own.Tags.evaluate(Rule, S, C.Regs, Own.Unchecked);
    if (HasAux)
      clearAux(S, Own.Tags);
    [[clang::musttail]] return S.Run(T, C, I, Fuel);
  }

  /// For arithmetic on words that are partly undefined, as at a string's end.
  LLVM_ATTRIBUTE_NOINLINE static uint64_t
  computeUndefined(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    Checker &Self = T.Checkers.get();
    ContextState &Own = Self.Contexts[C.Id];
    const Operation &O = Self.Operations[I->Form];
    if (I->Kind != Op::Single || O.Role != InstructionRole::Compute ||
        !Self.watchesOnlyValues(C.Id))
      return leave(T, C, I, Fuel);
    Self.Values->follow(T, C, O, *I);
    Self.updateWatched(C.Id);
    Own.Tags[S.To] = S.Rule == Flow::Constant
                         ? S.Value
                         : Own.Tags.evaluate(S.Rule, S, C.Regs, Own.Unchecked);
    clearAux(S, Own.Tags);
    [[clang::musttail]] return S.Run(T, C, I, Fuel);
  }

  static uint64_t branch(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    if (LLVM_UNLIKELY((T.Checkers.get().Contexts[C.Id].Watched & S.Places) ||
                      S.Run(T, C, I, 1)))
      return leave(T, C, I, Fuel);
    [[clang::musttail]] return goOn(T, C, I, Fuel - 1);
  }

  /// For a `bri` within its page, to the step's Value. Code that has not been
  /// optimised is full of them.
  static uint64_t jumpNear(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
    C.PC = CheckedCode::getStep(I).Value;
    C.Jumped = true;
    [[clang::musttail]] return goOn(T, C, I, Fuel - 1);
  }

  /// For a call, a return, a `rpt` and a move of $sp.
  LLVM_ATTRIBUTE_NOINLINE static uint64_t control(Tile &T, Context &C,
                                                  const Op *I, uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    Checker &Self = T.Checkers.get();
    ContextState &Own = Self.Contexts[C.Id];
    uint32_t OldSP = C.Regs[mreg::SP];
    if ((Own.Watched & S.Places) || S.Run(T, C, I, 1))
      return leave(T, C, I, Fuel);
    Own.Tags[S.To] = 0;
    clearAux(S, Own.Tags);
    if (C.Regs[mreg::SP] != OldSP)
      Self.moveStack(T, C, *I, OldSP);
    else
      Self.followControl(T, C, *I, T.Live);
    if (Self.Due || C.RepeatCount)
      return Fuel - 1;
    [[clang::musttail]] return goOn(T, C, I, Fuel - 1);
  }

  /// Takes a call of a routine that stores \p Size bytes as one access. The
  /// step has the places that it changes as Value, and its length as Scale.
  template <unsigned Size>
  static uint64_t callNarrowStore(Tile &T, Context &C, const Op *I,
                                  uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    Checker &Self = T.Checkers.get();
    ContextState &Own = Self.Contexts[C.Id];
    const uint32_t Address = C.Regs[0], Word = alignDown(Address, 4),
                   Entry = getTarget(*I);
    const Intent Meant = {{Address, Address + Size}, true, Own.Tags[0]};
    const Op *Callee = T.Mem.findCode(Entry);
    // Then nothing can stop the routine halfway.
    if (Fuel <= S.Scale || Self.MayRace || !T.runsAlone(C) || C.OpenMerges ||
        (Own.Watched & 0b11) || Own.WatchedBesides || Address % Size ||
        !Callee || !T.Mem.sharesCode(Entry) || !T.Mem.findReadable<4>(Word) ||
        !T.Mem.findWritable<4>(Word) ||
        !(Own.isUnchecked(Address, Meant.Pointer) ||
          Self.learnUsable(T, C, Meant))) [[clang::musttail]]
      return control(T, C, I, Fuel);
    [[maybe_unused]] uint64_t Left =
        S.Run(T, C, I, 1) + Callee->Run(T, C, Callee, S.Scale);
    assert(!Left && "a narrow store has not finished");
    for (uint32_t Places = S.Places | S.Value; Places; Places &= Places - 1) {
      Own.Tags[countr_zero(Places)] = 0;
      if (Self.Values)
        Self.Values->defineRegister(C.Id, countr_zero(Places));
    }
    Self.updateWatched(C.Id);
    Self.defineMemory(Meant.Bytes);
    [[clang::musttail]] return goOn(T, C, I, Fuel - 1 - S.Scale);
  }

  /// For an access that is not to what the context has lately used.
  template <unsigned Size, bool IsStore>
  LLVM_ATTRIBUTE_NOINLINE static uint64_t learn(Tile &T, Context &C,
                                                const Op *I, uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    Checker &Self = T.Checkers.get();
    const RegisterTags &Tags = Self.Contexts[C.Id].Tags;
    uint32_t Address = getAddress(S, C);
    // A stride with a tag changes that of its pointer.
    if ((!S.Scale && Tags[S.Index]) || !T.Arch.contains(Address, Size) ||
        !Self.learnUsable(
            T, C, {{Address, Address + Size}, IsStore, getPointer(S, Tags)}))
      return leave(T, C, I, Fuel);
    [[clang::musttail]] return I->Run(T, C, I, Fuel);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE static bool passRace(Checker &Self,
                                                    const Context &C,
                                                    const Op &I, Access A,
                                                    bool IsShared) {
    const ContextState &Own = Self.Contexts[C.Id];
    return A.Size >= 4 && A.Place < Context::Sink && !Own.Active.Callee &&
           !Own.HasLeftStack &&
           (A.IsStore || !IsShared || !Self.postponesReads(C, I.PC)) &&
           Self.Races->accessQuickly(A.Address, A.Size / 4,
                                     Own.Calls.getSite(I.PC), C.Id, A.IsStore);
  }

  /// \p Size is 1 for all narrow loads, since one may end outside its object.
  template <unsigned Size, bool IsStore, bool FromStack, bool HasAux,
            bool MayRace = false>
  LLVM_ATTRIBUTE_NOINLINE static uint64_t access(Tile &T, Context &C,
                                                 const Op *I, uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    Checker &Self = T.Checkers.get();
    if (!MayRace && Self.MayRace) [[clang::musttail]]
      return access<Size, IsStore, FromStack, HasAux, true>(T, C, I, Fuel);
    ContextState &Own = Self.Contexts[C.Id];
    uint32_t Address =
        FromStack ? C.Regs[mreg::SP] + S.Value : getAddress(S, C);
    if (LLVM_UNLIKELY((Own.Watched & S.Places) || Address % Size))
      return leave(T, C, I, Fuel);

    bool IsShared = false;
    if (FromStack) {
      if (LLVM_UNLIKELY(!Own.Unchecked.contains(Address)))
        return leave(T, C, I, Fuel);
    } else if (Tag Pointer = getPointer(S, Own.Tags);
               !Own.isUnchecked(Address, Pointer)) {
      if (LLVM_UNLIKELY(S.IsFromStack))
        return leave(T, C, I, Fuel);
      const Usable &Known = Own.getUsable(Address, Pointer);
      if (LLVM_UNLIKELY(
              !Known.allows({{Address, Address + Size}, IsStore, Pointer})))
          [[clang::musttail]]
        return learn<Size, IsStore>(T, C, I, Fuel);
      IsShared = Known.IsWritable;
    }

    // A load may overwrite its own pointer, so it must not fail.
    if (LLVM_UNLIKELY(!IsStore && !FromStack &&
                      !T.Mem.findReadable<1>(Address)) ||
        LLVM_UNLIKELY(Self.Values &&
                      !(IsStore ? Self.Values->defineQuickly(Address, Size)
                                : Self.Values->isDefined(Address, Size))))
      return leave(T, C, I, Fuel);
    if (MayRace && (S.IsAtomic ||
                    !passRace(Self, C, *I, {Address, Size, IsStore, S.To, {}},
                              IsShared && !S.IsUsed)))
      return leave(T, C, I, Fuel);

    for (unsigned W = 0; W != (Size + 3) / 4; ++W)
      if (!IsStore)
        Own.Tags[S.To + W] = Size < 4 ? 0 : Self.Stored.get(Address + 4 * W);
      else if (LLVM_UNLIKELY(!Self.Stored.setQuickly(Address + 4 * W,
                                                     Own.Tags[S.To + W])))
        return leave(T, C, I, Fuel);
    if (HasAux)
      clearAux(S, Own.Tags);
    [[clang::musttail]] return S.Run(T, C, I, Fuel);
  }

  /// The same for the accesses of a packed address.
  static uint64_t accessPacked(Tile &T, Context &C, const Op *I,
                               uint64_t Fuel) {
    const Step &S = CheckedCode::getStep(I);
    Checker &Self = T.Checkers.get();
    ContextState &Own = Self.Contexts[C.Id];
    const Operation &O = Self.Operations[I->Form];
    if (Own.Watched & S.Places)
      return leave(T, C, I, Fuel);
    for (auto [Info, Get] : zip_first(O.Form->Accesses, O.GetAccess)) {
      Access A = Get(*I, C.Regs);
      Tag Pointer = Own.Tags.getPointer(O, *I, Info);
      const Usable &Known = Own.getUsable(A.Address, Pointer);
      unsigned Count = A.countWords();
      if (A.Address & (A.Size - 1) ||
          !Known.allows(
              {{A.Address, A.Address + A.Size}, A.IsStore, Pointer}) ||
          (Self.Values &&
           !(A.IsStore ? Self.Values->defineQuickly(A.Address, A.Size)
                       : Self.Values->isDefined(A.Address, A.Size))) ||
          (Self.MayRace && !passRace(Self, C, *I, A, Known.IsWritable)))
        return leave(T, C, I, Fuel);
      // Such kernels move numbers, so no tag has to move with them.
      for (unsigned W = 0; W != Count; ++W)
        if (Self.Stored.get(A.Address + 4 * W) | Own.Tags[A.Place + W])
          return leave(T, C, I, Fuel);
    }
    clearAux(S, Own.Tags);
    [[clang::musttail]] return S.Run(T, C, I, Fuel);
  }

  template <bool HasAux> static Handler findCompute(Flow::FlowRule Rule) {
    constexpr Handler ByRule[] = {compute<Flow::Keep, HasAux>,
                                  compute<Flow::Constant, HasAux>,
                                  compute<Flow::Add, HasAux>,
                                  compute<Flow::Subtract, HasAux>,
                                  compute<Flow::Select, HasAux>,
                                  compute<Flow::Mix, HasAux>,
                                  leave};
    return ByRule[Rule];
  }

  template <bool FromStack, bool HasAux>
  static Handler findAccess(const AccessInfo &Info) {
    switch (Info.Size) {
    case 1:
    case 2:
      return access<1, false, FromStack, HasAux>;
    case 4:
      return Info.IsStore ? access<4, true, FromStack, HasAux>
                          : access<4, false, FromStack, HasAux>;
    case 8:
      return Info.IsStore ? access<8, true, FromStack, HasAux>
                          : access<8, false, FromStack, HasAux>;
    default:
      return leave;
    }
  }
};

using Handlers = Checker::Handlers;

static Handler planAccess(const ProgramMap &Map, const Operation &O,
                          const Op &I, Step &S) {
  const AccessInfo *Info = O.Form->getSimpleAccess();
  S.IsAtomic = Map.isAtomic(I.PC);
  if (O.getWrittenPlaces(I) >> mreg::SP & 1)
    return leave;
  if (!Info)
    return all_of(O.Form->Accesses, std::mem_fn(&AccessInfo::isPacked)) &&
                   !S.IsAtomic
               ? Handlers::accessPacked
               : leave;
  S.To = (Info->IsStore ? I.Source : I.Destination)[Info->Data];
  for (auto [N, Term] : enumerate(ArrayRef(Info->Terms, Info->NumTerms))) {
    if (!O.Registers[Term.Operand]) {
      S.Value += Term.get(O.Form->Operands[Term.Operand].extract(I.Word));
      continue;
    }
    if (Term.isWhole() && N < 2)
      (N ? S.Right : S.Left) = I.Source[Term.Operand];
    else
      S.Index = I.Source[Term.Operand];
    S.Scale = Term.Scale;
  }
  if (Info->steps() && Info->Stride != NoOperand && O.Registers[Info->Stride]) {
    S.Index = I.Source[Info->Stride];
    S.Scale = 0;
  }

  bool HasAux = S.FirstAux != Context::Sink;
  if (Map.hasLayout() && O.IsPlainAccess && isFromStack(I)) {
    if (std::minmax({S.Left, S.Right}) ==
            std::pair<uint8_t, uint8_t>(mreg::SP, mreg::Zero) &&
        S.Index == mreg::Zero)
      return HasAux ? Handlers::findAccess<true, true>(*Info)
                    : Handlers::findAccess<true, false>(*Info);
    S.IsFromStack = true;
  }
  return HasAux ? Handlers::findAccess<false, true>(*Info)
                : Handlers::findAccess<false, false>(*Info);
}

/// Whether the routine at \p Entry is a straight line in one page. If so, it
/// fills in \p S as callNarrowStore needs.
static bool planNarrowStore(const ProgramMap &Map, uint32_t Entry, Step &S) {
  constexpr unsigned MostWords = 16;
  for (unsigned Length = 1; Length <= MostWords; ++Length) {
    uint32_t PC = Entry + 4 * (Length - 1);
    SmallVector<Instruction> Found = Map.getEarlier(PC + 4, 1);
    if (Found.empty() || (PC ^ Entry) >= CodePageSize)
      return false;
    const InstructionForm &Form = *Found[0].Form;
    if (Form.Op == Opcode::BR_m && Found[0].Operands[0] == mreg::LR) {
      S.Scale = Length;
      return true;
    }
    if (Form.Lane != Lane::Main || !Form.is(InstructionForm::Supervisor) ||
        !(Form.is(InstructionRole::Compute) || Form.getSimpleAccess()))
      return false;
    if (Form.Operands[0].IsWritten)
      S.Value |= 1 << Found[0].Operands[0];
  }
  return false;
}

/// Fills in \p S, and returns the handler that needs it.
static Handler planIssue(const ProgramMap &Map, const Op *I, Step &S) {
  if (I->Kind < Op::Single || isSendPicP(I->Word))
    return leave;
  const Op &Last = I[I->Kind != Op::Single];
  const Operation &Main = Operation::all()[I->Form],
                  &Aux = Operation::all()[Last.Form];
  S.Run = I->Run;
  S.Places = Main.getPlaces(*I) | Aux.getPlaces(Last);
  if (Aux.Form->Lane == Lane::Aux) {
    if (!Aux.IsQuiet)
      return leave;
    if (uint32_t Written = Aux.getWrittenPlaces(Last)) {
      S.FirstAux = countr_zero(Written);
      S.LastAux = Log2_32(Written);
    }
  }

  Flow F = Flow::of(Main, *I);
  unsigned Result = Main.Role == InstructionRole::Memory && Main.Written[0]
                        ? I->Destination[0]
                    : F.Rule > Flow::Constant ? F.To
                                              : Context::Sink;
  // A trap of its other half would have such a result worked out twice.
  if (&Last != I && Aux.MakesFloats &&
      uint64_t(Main.getReadPlaces(*I)) >> Result & 1)
    S.Places |= 1 << TrapsPlace;
  if (Main.Role == InstructionRole::Memory)
    return planAccess(Map, Main, *I, S);

  using Role = InstructionRole;
  static_cast<Flow &>(S) = F;
  if (Main.getWrittenPlaces(*I) >> mreg::SP & 1) {
    if (F.Rule != Flow::Keep || Main.Role != Role::Compute)
      return leave;
    S.To = Context::Sink;
    return Handlers::control;
  }
  if (Main.Form->Op == Opcode::CALL_mt && &Last == I && S.To == mreg::LR)
    if (const Routine &Callee = Map.getRoutine(getTarget(*I));
        Callee.Kind == Routine::NarrowStore && Callee.Bytes <= 2 &&
        planNarrowStore(Map, getTarget(*I), S))
      return Callee.Bytes == 1 ? Handlers::callNarrowStore<1>
                               : Handlers::callNarrowStore<2>;
  if (is_contained({Role::Call, Role::JumpIndirect, Role::Repeat}, Main.Role))
    return Handlers::control;
  if (!Main.IsQuiet)
    return leave;
  if (&Last == I && Main.Form->Op == Opcode::BRI_t) {
    S.Value = Main.Form->Operands[0].extract(I->Word);
    if ((S.Value ^ I->PC) < CodePageSize)
      return Handlers::jumpNear;
  }
  if (&Last == I && is_contained({Role::Branch, Role::Jump}, Main.Role))
    return Handlers::branch;
  if (!S.Places)
    return S.Run;
  S.Value = Map.getConstantTag(*I);
  return S.FirstAux != Context::Sink ? Handlers::findCompute<true>(F.Rule)
                                     : Handlers::findCompute<false>(F.Rule);
}

/// Whether the straight line \p Ops uses all that is in the places \p Loaded.
static bool usesAll(ArrayRef<Op> Ops, uint32_t Loaded) {
  PendingReads Pending;
  uint32_t Left = 0;
  auto Count = [&](Span Bytes, Site) { Left -= Bytes.size(); };
  for (; Loaded; Loaded &= Loaded - 1, ++Left)
    Pending.load(countr_zero(Loaded), {Left, Left + 1}, {}, Count);
  for (size_t N = 0; N < Ops.size() && Pending.getPlaces();) {
    if (Ops[N].Kind < Op::Single || isSendPicP(Ops[N].Word))
      break;
    ArrayRef<Op> Halves(&Ops[N], Ops[N].Kind == Op::Single ? 1 : 2);
    for (const Op &I : Halves) {
      const Operation &O = Operation::all()[I.Form];
      if (!O.onlyComputes())
        Pending.use(O.getReadPlaces(I), Count);
      if (O.Form->is(InstructionForm::Control))
        return !Left;
      if (O.Role != InstructionRole::Memory)
        Pending.follow(O, I);
    }
    if (const Operation &O = Operation::all()[Ops[N].Form];
        O.Role == InstructionRole::Memory)
      Pending.clear(O.getWrittenPlaces(Ops[N]));
    N += Halves.size();
  }
  return !Left;
}

const CheckedCode::Page &CheckedCode::plan(const Op &I) const {
  std::lock_guard Lock(Mutex);
  if (const Page *Known = Ready[getIndex(I)])
    return *Known;
  Page &New = *Pages.emplace_back(std::make_unique<Page>());
  const Op *Ops = &I - I.PC % CodePageSize / 4;
  for (size_t N = New.Ops.size(); N--;) {
    New.Ops[N] = Ops[N];
    New.Ops[N].Run = planIssue(Map, Ops + N, New.Steps[N]);
    if (const Operation &O = Operation::all()[Ops[N].Form];
        New.Ops[N].Run != leave && O.IsPlainAccess && O.Written[0])
      New.Steps[N].IsUsed =
          usesAll(ArrayRef(Ops, New.Ops.size())
                      .drop_front(N + getIssueSize(Ops[N].Word) / 4),
                  (uint32_t(O.Written[0]) << Ops[N].Source[0]) &
                      Context::WritablePlaces);
    if (Ops[N].Kind == Op::RepeatableBundle)
      New.Steps[N].Repeatable =
          std::min<unsigned>(New.Steps[N + 2].Repeatable + 1, maxUIntN(7));
  }
  Ready[getIndex(I)] = &New;
  return New;
}
