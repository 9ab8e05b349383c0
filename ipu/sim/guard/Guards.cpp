//===-- Guards.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/guard/Guards.h"
#include "ipu/access/Findings.h"
#include "ipu/sim/check/Operations.h"
#include "ipu/sim/guard/GuardMap.h"
#include "ipu/sim/guard/Patterns.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static void guardPointerCall(const GuardMap &Map, Op &I) {
  bool FromWorker = Map.followsWorkerCode(I.PC);
  if (Map.hasFloatFunctions(/*OfWorkers=*/!FromWorker))
    FromWorker ? addGuard<guard::PointerCall<true>>(I)
               : addGuard<guard::PointerCall<false>>(I);
}

void sim::placeGuards(const GuardMap &Map, MutableArrayRef<Op> Ops) {
  const uint32_t Begin = Ops.front().PC, End = Ops.back().PC + 4;
  SmallVector<Merge> Merges;
  // The load of a merge may be here, and its store in the next page.
  for (uint32_t PC = End; PC != End + MergeReach; PC += 4)
    append_range(Merges, findMerges(Map.Program, PC));

  for (Op &I : Ops) {
    if (I.Kind < Op::Single || isSendPicP(I.Word))
      continue;
    const InstructionForm &Form = getForm(Opcode(I.Form));
    bool IsStore = Form.is(InstructionForm::Store);
    if (IsStore || Form.Op == Opcode::CALL_mt) {
      SmallVector<Merge, 2> Found = findMerges(Map.Program, I.PC);
      append_range(Merges, Found);
      if (IsStore && !Found.empty())
        Found.front().Field ? addGuard<guard::RoutineStore>(I)
                            : addGuard<guard::MergeStore>(I);
    } else if (Form.Op == Opcode::BR_m) {
      if (callsPointer(Map.Program, I.PC))
        guardPointerCall(Map, I);
    } else if (I.Destination[0] == mreg::SP && growsStack(Map.Program, I.PC)) {
      Form.Op == Opcode::ADD_mms ? addGuard<guard::Push>(I)
                                 : addGuard<guard::Growth>(I);
    }
  }

  sort(Merges, [](const Merge &A, const Merge &B) { return A.Load < B.Load; });
  Merges.erase(unique(Merges, [](const Merge &A,
                                 const Merge &B) { return A.Load == B.Load; }),
               Merges.end());
  for (const Merge &M : Merges) {
    if (M.Load < Begin || M.Load >= End)
      continue;
    if (Op &I = Ops[(M.Load - Begin) / 4]; I.Kind >= Op::Single)
      M.Field ? addGuard<guard::RoutineLoad>(I) : addGuard<guard::MergeLoad>(I);
  }
}

static const GuardMap &getMap(const Tile &T) {
  return *T.Mem.getShared().getGuards();
}

static StringRef nameContext(const Context &C) {
  return C.isWorker() ? getContextName(C.Id) : "the supervisor";
}

/// Stops the context in hand for the reason that \p Describe gives, unless the
/// checker \p Rival is on, which reports the same and lets the program go on.
/// Returns whether the instruction goes ahead.
static bool stop(Tile &T, std::optional<CheckKind> Rival, FaultKind Kind,
                 function_ref<std::string()> Describe) {
  // A replay may have other checkers, but knows what became of the instruction.
  if (T.History.IsReplaying ? !T.History.RepeatsRaise
                            : Rival && T.Checkers.covers(*Rival))
    return true;
  // What ends a burst is issued again.
  if (!T.InBurst)
    T.raise(Exception::INVALID_OP, Describe(), Kind);
  return false;
}

//===----------------------------------------------------------------------===//
// The stack
//===----------------------------------------------------------------------===//

/// What \p I, which growsStack, would put in $sp.
static uint32_t getNewSP(const Context &C, const Op &I) {
  const Operation &O = Operation::all()[I.Form];
  uint32_t Left = C.Regs[I.Source[1]];
  uint32_t Right = O.Registers[2] ? C.Regs[I.Source[2]]
                                  : O.Form->Operands[2].extract(I.Word);
  switch (O.Form->Computes) {
  case Formula::Add:
    return Left + Right;
  case Formula::Subtract:
    return Left - Right;
  case Formula::And:
    return Left & Right;
  case Formula::AndNot:
    return Left & ~Right;
  default:
    return Left;
  }
}

bool guard::Growth::check(Tile &T, Context &C, const Op &I) {
  const GuardMap &Map = getMap(T);
  const RuntimeLayout::Stack &Own = Map.Stacks[C.Id];
  const uint32_t Floor = Own.Bytes.Begin, Size = Own.Bytes.End - Floor;
  uint32_t Old =
      C.Regs[I.Source[1] == mreg::WorkerBase ? mreg::WorkerBase : mreg::SP];
  auto IsInside = [&](uint32_t SP) {
    return SP >= Floor && SP <= Own.WithScratch.End;
  };
  // The program has a stack of its own, which may end where this one begins.
  if (Own.WithScratch.End == Floor || !IsInside(Old) ||
      (Old == Floor && Size && !C.HasFilledStack) ||
      (C.isWorker() && C.Regs[mreg::WorkerBase] != Own.Bytes.End))
    return true;

  uint32_t New = getNewSP(C, I);
  C.HasFilledStack |= New == Floor;
  // Assembly may go on to any address above by adding a register.
  if (IsInside(New) ||
      (Opcode(I.Form) == Opcode::ADD_mmm && int32_t(New - Old) > 0))
    return true;
  return stop(
      T, CheckKind::Stack, FaultKind::StackOverflow, [&]() -> std::string {
        if (int32_t(New - Old) > 0)
          return formatv(
              "an allocation of {0} bytes would move $sp off the stack "
              "of {1}, which has {2}",
              int32_t(Old - New), nameContext(C), Size);
        const Image::Range &OfMain = Map.Stacks[SupervisorContext].Bytes;
        bool IsKernel = C.isWorker() && OfMain.Begin != OfMain.End;
        // The Poplar library chooses the sizes of a graph's stacks.
        return formatv(
            "$sp would go {0} bytes below the stack of {1}, which has {2}; {3}",
            Floor - New, nameContext(C), Size,
            Map.Program.getGraph()
                ? "give the vertex a tensor in place of a large local array"
            : IsKernel ? "enlarge it with -Wl,--defsym=__worker_stack_size=SIZE"
                       : "enlarge it with -Wl,--defsym=__stack_size=SIZE");
      });
}

//===----------------------------------------------------------------------===//
// Narrow stores
//===----------------------------------------------------------------------===//

void sim::noteDebuggerWrite(Tile &T, uint32_t Address, uint32_t Word) {
  for (Context &C : T.Contexts)
    for (auto &Load : C.MergeLoads)
      if ((Load.Address & ~3) == Address)
        Load.Word = Word;
}

void sim::noteDebuggerWrites(Tile &T, Image::Range Words) {
  for (Context &C : T.Contexts)
    for (auto &Load : C.MergeLoads)
      if (Load.Address >= Words.Begin && Load.Address < Words.End)
        Load.Word = T.Mem.readWord(Load.Address & ~3);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static uint32_t
getAddress(const Tile &T, const Context &C, const Op &I) {
  static const Operation *const Operations = Operation::all().data();
  const Operation &O = Operations[I.Form];
  if (LLVM_LIKELY(O.IsPlainAccess))
    return O.GetAccess[0](I, C.Regs).Address;
  return getAccesses(T, O, I, C.Regs).front().Address;
}

/// Nothing if \p Address is outside tile memory.
LLVM_ATTRIBUTE_ALWAYS_INLINE static std::optional<uint32_t>
readWordAround(const Tile &T, uint32_t Address) {
  Address &= ~3;
  if (const uint8_t *Bytes = T.Mem.findReadable<4>(Address); LLVM_LIKELY(Bytes))
    return support::endian::read32le(Bytes);
  if (T.Arch.contains(Address))
    return T.Mem.readWord(Address);
  return std::nullopt;
}

static bool openMerge(Tile &T, Context &C, const Op &I, bool InRoutine) {
  uint32_t Address = getAddress(T, C, I);
  if (std::optional<uint32_t> Word = readWordAround(T, Address)) {
    C.MergeLoads[InRoutine] = {Address, *Word, I.PC};
    C.OpenMerges |= 1 << InRoutine;
  }
  return true;
}

bool guard::MergeLoad::check(Tile &T, Context &C, const Op &I) {
  return openMerge(T, C, I, /*InRoutine=*/false);
}

bool guard::RoutineLoad::check(Tile &T, Context &C, const Op &I) {
  return openMerge(T, C, I, /*InRoutine=*/true);
}

/// The bits that the store \p I puts back as \p Load found them.
static uint32_t getKeptBits(const Image &Program, const Context &C, const Op &I,
                            const WordAccess &Load) {
  uint32_t Kept = 0;
  for (const Merge &M : findMerges(Program, I.PC)) {
    if (M.Load == Load.PC)
      Kept |= M.Field ? ~(M.Field << C.Regs[4] % 32) : M.Kept;
    if (M.Field)
      for (const Merge &Outer : findMerges(Program, C.Regs[mreg::LR] - 4))
        if (Outer.Load == Load.PC)
          Kept |= Outer.Kept << C.Regs[4] % 32;
  }
  return Kept;
}

namespace {
struct Suspect {
  unsigned Context;
  uint32_t PC;
  /// Whether its register still holds the word that is in memory.
  bool HasWord;
};
} // namespace

/// The store at \p PC, if it would write to \p Address with the registers that
/// \p C has now.
static std::optional<Suspect> tryStore(const Tile &T, const Context &C,
                                       uint32_t PC, uint32_t Address) {
  std::optional<Instruction> Found = decodeAt(getMap(T).Program, PC);
  if (!Found || !Found->Form->is(InstructionForm::Store))
    return std::nullopt;
  // Encoding it again takes it out of its bundle.
  Op Ops[] = {Op::undecoded(PC), Op::undecoded(PC)};
  ArrayRef Operands(Found->Operands.data(), Found->Form->Operands.size());
  decodeIssue(T.Arch, encode(Found->opcode(), Operands), 0, Ops);
  if (Ops->Kind != Op::Single)
    return std::nullopt;
  for (const Access &A :
       getAccesses(T, Operation::all()[Ops->Form], *Ops, C.Regs))
    if (uint32_t Offset = Address - A.Address; A.IsStore && Offset < A.Size)
      return Suspect{C.Id, PC,
                     C.Regs[A.Place + Offset / 4] == T.Mem.readWord(Address)};
  return std::nullopt;
}

/// Only narrow stores are recorded as they are made. Any other is looked for
/// near where each context is now, and must be the only one that fits.
static std::optional<Suspect> findWriter(const Tile &T, const Context &Self,
                                         uint32_t Address) {
  for (const Context &C : T.Contexts)
    for (const WordAccess &Store : C.NarrowStores)
      if (C.Id != Self.Id && Store.Address == Address &&
          Store.Word == T.Mem.readWord(Address))
        return Suspect{C.Id, Store.PC, true};

  SmallVector<Suspect> Running;
  for (const Context &C : T.Contexts) {
    if (C.Id == Self.Id)
      continue;
    // Behind it, nearest first; and then ahead, in case it is in a loop.
    std::optional<Suspect> S;
    for (int Step = 1; !S && Step <= 64; ++Step)
      S = tryStore(T, C, C.PC + 4 * (Step <= 48 ? -Step : Step - 49), Address);
    if (S && S->HasWord)
      return S;
    if (S && T.getState(C) != ContextState::Inactive)
      Running.push_back(*S);
  }
  return Running.size() == 1 ? std::optional(Running.front()) : std::nullopt;
}

static std::string describeWriter(const Tile &T, const Context &Self,
                                  uint32_t Address) {
  std::optional<Suspect> S = findWriter(T, Self, Address);
  if (!S)
    return "another context wrote";
  return formatv("{0} wrote {1}", nameContext(T.Contexts[S->Context]),
                 getMap(T).describeCode(S->PC));
}

/// For a store of \p New to a word that has changed since it was loaded.
IPU_SLOW_PATH static bool checkChange(Tile &T, const Context &C, const Op &I,
                                      const WordAccess &Load,
                                      const WordAccess &New, uint32_t Now) {
  const GuardMap &Map = getMap(T);
  uint32_t Kept = getKeptBits(Map.Program, C, I, Load);
  uint32_t Lost = Kept & (Now ^ Load.Word) & (Now ^ New.Word);
  if (!Lost)
    return true;
  return stop(T, CheckKind::Race, FaultKind::LostStore, [&]() -> std::string {
    auto Describe = [&](uint32_t Bits) {
      return Map.describeAddress(New.Address +
                                 (Bits ? countr_zero(Bits) / 8 : 0));
    };
    // A routine that stores a bit-field has been told its byte.
    bool IsOuter = New.PC != I.PC && &Load == C.MergeLoads.data();
    return formatv("{0}'s narrow store to {1} {2} rewrites the whole word, and "
                   "would undo what {3} to {4}",
                   nameContext(C),
                   IsOuter ? Map.describeAddress(Load.Address)
                           : Describe(~Kept),
                   Map.describeCode(New.PC), describeWriter(T, C, New.Address),
                   Describe(Lost));
  });
}

bool guard::MergeStore::check(Tile &T, Context &C, const Op &I) {
  bool InRoutine = C.OpenMerges & RoutineMerge;
  uint32_t Address = getAddress(T, C, I);
  WordAccess New = {Address, C.Regs[I.Source[0]],
                    InRoutine ? C.Regs[mreg::LR] - 4 : I.PC};
  if (std::optional<uint32_t> Now = readWordAround(T, Address))
    for (unsigned N : {1, 0})
      if (const WordAccess &Load = C.MergeLoads[N];
          (C.OpenMerges >> N & 1) && LLVM_UNLIKELY(Load.Word != *Now) &&
          (Load.Address & ~3) == Address &&
          !checkChange(T, C, I, Load, New, *Now))
        return false;
  C.OpenMerges = 0;
  C.noteNarrowStore(New);
  return true;
}

//===----------------------------------------------------------------------===//
// Calls through pointers
//===----------------------------------------------------------------------===//

template <bool FromWorkerCode>
bool guard::PointerCall<FromWorkerCode>::check(Tile &T, Context &C,
                                               const Op &I) {
  const GuardMap &Map = getMap(T);
  uint32_t Callee = C.Regs[I.Source[0]];
  if (Map.getFloatConvention(Callee) != !FromWorkerCode ||
      !Map.isCompiled(I.PC))
    return true;
  return stop(T, std::nullopt, FaultKind::WrongMode, [&]() -> std::string {
    if (!FromWorkerCode && !C.isWorker())
      return formatv("the supervisor cannot call '{0}' through a pointer, "
                     "since it is worker code that passes floats; call it from "
                     "a worker, or give it __attribute__((target(\"both\")))",
                     Map.describeAddress(Callee));
    return formatv("this call through a pointer passes floats in other "
                   "registers than '{0}', which is {1}worker code; compile the "
                   "caller again, so that it allows for either mode",
                   Map.describeAddress(Callee), FromWorkerCode ? "not " : "");
  });
}

template struct guard::PointerCall<false>;
template struct guard::PointerCall<true>;
