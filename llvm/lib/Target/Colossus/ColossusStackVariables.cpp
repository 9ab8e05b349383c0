//===-- ColossusStackVariables.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Describes the variables that the optimiser has left on the stack, such as
// those whose address escapes. One is at its address, except for the bytes that
// are stale: those whose store was deleted or moved.
//
//   call @use(ptr %x)                    #dbg_value(%x, DW_OP_deref)
//     #dbg_assign(8, %x)               call @use(ptr %x)
//   call @unrelated()             =>     #dbg_value(8)
//   store 9, ptr %x                    call @unrelated()
//     #dbg_assign(9, %x)               store 9, ptr %x
//                                        #dbg_value(%x, DW_OP_deref)
//
// LLVM's own analysis of the same records ignores calls. It keeps showing an
// assigned value after a callee has changed the variable, and never goes back
// to the address. Here nothing is stale at a call that may read the variable,
// since the optimiser had to complete every store before it.
//
// A variable is always described in the same pieces, since register allocation
// loses the order of those that overlap. They are joined again in the DWARF.

#include "ColossusStackVariables.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-stack-variables"
#define PASS_NAME "Colossus variables on the stack"

namespace {
/// How a piece of a variable's memory compares with its value in the source.
struct Piece {
  enum PieceKind {
    Fresh,
    /// The assignment has been made, and its store has not.
    Behind,
    /// The store has been made, and its assignment has not.
    Ahead,
    Unknown,
  } Kind = Fresh;
  const DIAssignID *Assignment = nullptr;

  bool operator==(const Piece &Other) const {
    return Kind == Other.Kind && Assignment == Other.Assignment;
  }
};

class StackVariable {
public:
  StackVariable(AllocaInst &Home, ArrayRef<DbgVariableRecord *> Records,
                BatchAAResults &AA);

  void describe(ArrayRef<BasicBlock *> Blocks);

private:
  using State = SmallVector<Piece, 8>;
  /// The indices of the first piece, and of the one after the last.
  using Span = std::pair<unsigned, unsigned>;

  Span getSpan(uint64_t Offset, uint64_t Bits) const;
  Span getSpan(const DbgVariableRecord &Record) const;
  std::optional<at::AssignmentInfo> getStore(const Instruction &I) const;
  bool isAssigned(const DIAssignID *ID, unsigned Index) const;
  void assign(const DbgVariableRecord &Record, State &S) const;
  void store(const Instruction &I, Span Pieces, State &S) const;
  State getEntryState(const BasicBlock &BB) const;
  State walk(BasicBlock &BB, bool Describes);
  void emit(Metadata *Where, ArrayRef<uint64_t> Ops, Span Pieces,
            Instruction &Before) const;
  void show(const State &S, BitVector &Said,
            ArrayRef<const DbgVariableRecord *> Assigned, bool MayChange,
            Instruction &Before) const;

  AllocaInst &Home;
  const ArrayRef<DbgVariableRecord *> Records;
  BatchAAResults &AA;
  DILocalVariable *const Variable;
  const DebugLoc Loc;
  const uint64_t Size;
  /// The bit at which each piece starts, and lastly the size. No assignment or
  /// store covers only a part of a piece.
  SmallVector<uint64_t> Bounds;
  DenseMap<const BasicBlock *, State> ExitStates;
  BitVector EverStale;
};

class ColossusStackVariables : public FunctionPass {
public:
  static char ID;

  ColossusStackVariables() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

StackVariable::StackVariable(AllocaInst &Home,
                             ArrayRef<DbgVariableRecord *> Records,
                             BatchAAResults &AA)
    : Home(Home), Records(Records), AA(AA),
      Variable(Records.front()->getVariable()),
      Loc(Records.front()->getDebugLoc()), Size(*Variable->getSizeInBits()),
      Bounds{0, Size} {
  for (const DbgVariableRecord *Record : Records)
    if (auto Part = Record->getExpression()->getFragmentInfo())
      Bounds.append({Part->startInBits(), Part->endInBits()});
  for (const Instruction &I : instructions(*Home.getFunction()))
    if (std::optional<at::AssignmentInfo> Store = getStore(I))
      Bounds.append(
          {Store->OffsetInBits, Store->OffsetInBits + Store->SizeInBits});
  erase_if(Bounds, [&](uint64_t Bound) { return Bound > Size; });
  sort(Bounds);
  Bounds.erase(llvm::unique(Bounds), Bounds.end());
  EverStale.resize(Bounds.size() - 1);
}

StackVariable::Span StackVariable::getSpan(uint64_t Offset,
                                           uint64_t Bits) const {
  auto GetIndex = [&](uint64_t Bit) {
    return lower_bound(Bounds, std::min(Bit, Size)) - Bounds.begin();
  };
  return {GetIndex(Offset), GetIndex(Offset + Bits)};
}

StackVariable::Span
StackVariable::getSpan(const DbgVariableRecord &Record) const {
  auto Part = Record.getExpression()->getFragmentInfo();
  return Part ? getSpan(Part->OffsetInBits, Part->SizeInBits)
              : getSpan(0, Size);
}

/// The bits of the variable that \p I writes, if they are always the same.
std::optional<at::AssignmentInfo>
StackVariable::getStore(const Instruction &I) const {
  std::optional<at::AssignmentInfo> Info = Colossus::getAssignment(I);
  return Info && Info->Base == &Home ? Info : std::nullopt;
}

static const DIAssignID *getID(const Instruction &I) {
  return cast_or_null<DIAssignID>(I.getMetadata(LLVMContext::MD_DIAssignID));
}

bool StackVariable::isAssigned(const DIAssignID *ID, unsigned Index) const {
  return ID && any_of(Records, [&](const DbgVariableRecord *Record) {
           if (!Record->isDbgAssign() || Record->getAssignID() != ID)
             return false;
           auto [First, End] = getSpan(*Record);
           return First <= Index && Index < End;
         });
}

void StackVariable::assign(const DbgVariableRecord &Record, State &S) const {
  const DIAssignID *ID = Record.isDbgAssign() ? Record.getAssignID() : nullptr;
  auto [First, End] = getSpan(Record);
  for (Piece &P : MutableArrayRef(S).slice(First, End - First)) {
    if (!ID)
      P = {Piece::Unknown};
    else if (ID == getID(Home) || P == Piece{Piece::Ahead, ID})
      P = {};
    else
      P = {Piece::Behind, ID};
  }
}

void StackVariable::store(const Instruction &I, Span Pieces, State &S) const {
  const DIAssignID *ID = getID(I);
  for (unsigned Index : seq(Pieces.first, Pieces.second))
    S[Index] = S[Index] == Piece{Piece::Behind, ID} || !isAssigned(ID, Index)
                   ? Piece()
                   : Piece{Piece::Ahead, ID};
}

static Piece join(Piece A, Piece B) {
  if (A.Kind > B.Kind)
    std::swap(A, B);
  // A store that was sunk out of a loop also serves the way round the loop.
  if (A == B || (A.Kind == Piece::Fresh && B.Kind == Piece::Behind))
    return B;
  return {Piece::Unknown};
}

StackVariable::State StackVariable::getEntryState(const BasicBlock &BB) const {
  State S;
  for (const BasicBlock *Before : predecessors(&BB)) {
    auto Known = ExitStates.find(Before);
    if (Known == ExitStates.end())
      continue;
    if (S.empty())
      S = Known->second;
    for (auto [Own, Other] : zip(S, Known->second))
      Own = join(Own, Other);
  }
  S.resize(Bounds.size() - 1);
  return S;
}

static bool isFresh(const Piece &P) { return P.Kind == Piece::Fresh; }

void StackVariable::emit(Metadata *Where, ArrayRef<uint64_t> Ops, Span Pieces,
                         Instruction &Before) const {
  uint64_t Offset = Bounds[Pieces.first], Bits = Bounds[Pieces.second] - Offset;
  SmallVector<uint64_t> All(Ops);
  if (Bits != Size)
    All.append({dwarf::DW_OP_LLVM_fragment, Offset, Bits});
  Before.getParent()->insertDbgRecordBefore(
      new DbgVariableRecord(Where, Variable,
                            DIExpression::get(Home.getContext(), All), Loc),
      Before.getIterator());
}

/// Says where each piece is that has moved since \p Said. \p Assigned has the
/// record of each piece that has just been assigned.
void StackVariable::show(const State &S, BitVector &Said,
                         ArrayRef<const DbgVariableRecord *> Assigned,
                         bool MayChange, Instruction &Before) const {
  Metadata *Lost = ValueAsMetadata::get(PoisonValue::get(Home.getType()));
  for (unsigned First = 0, End; First != S.size(); First = End) {
    // Neighbours that are never stale are described as one.
    for (End = First + 1; End != S.size(); ++End)
      if (EverStale[First] || EverStale[End])
        break;
    Span Pieces(First, End);
    const DbgVariableRecord *Record = Assigned[First];
    if (isFresh(S[First])) {
      SmallVector<uint64_t> Ops;
      DIExpression::appendOffset(Ops, Bounds[First] / 8);
      Ops.push_back(dwarf::DW_OP_deref);
      if (!Said[First] && Bounds[First] % 8 == 0)
        emit(ValueAsMetadata::get(&Home), Ops, Pieces, Before);
    } else if (Record && !MayChange && getSpan(*Record) == Pieces) {
      const DIExpression *Expr = Record->getExpression();
      emit(Record->getRawLocation(),
           Expr->getElements().drop_back(Expr->isFragment() ? 3 : 0), Pieces,
           Before);
    } else if (Record || MayChange || Said[First]) {
      emit(Lost, {}, Pieces, Before);
    }
    Said[First] = isFresh(S[First]);
  }
}

/// Returns the state at the end of \p BB.
StackVariable::State StackVariable::walk(BasicBlock &BB, bool Describes) {
  State S = getEntryState(BB);
  // The pieces that this block has said to be in memory.
  BitVector Said(S.size());
  for (Instruction &I : make_range(BB.getFirstNonPHIIt(), BB.end())) {
    SmallVector<const DbgVariableRecord *, 8> Assigned(S.size());
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      if (Record.getVariable() != Variable ||
          Record.getDebugLoc().getInlinedAt() != Loc.getInlinedAt())
        continue;
      assign(Record, S);
      auto [First, End] = getSpan(Record);
      std::fill(Assigned.begin() + First, Assigned.begin() + End, &Record);
    }

    std::optional<at::AssignmentInfo> Store = getStore(I);
    ModRefInfo Access = ModRefInfo::NoModRef;
    if (!Store && I.mayReadOrWriteMemory() && !I.isLifetimeStartOrEnd() &&
        !all_of(S, isFresh))
      Access = AA.getModRefInfo(&I, MemoryLocation::getBeforeOrAfter(&Home));
    if (isRefSet(Access) && isa<CallInst>(I) && !isa<IntrinsicInst>(I))
      S.assign(S.size(), Piece());
    for (auto [Index, P] : enumerate(S))
      if (!isFresh(P))
        EverStale.set(Index);
    if (Describes && !isa<AllocaInst>(I))
      show(S, Said, Assigned, isModSet(Access), I);
    if (Store)
      store(I, getSpan(Store->OffsetInBits, Store->SizeInBits), S);
  }
  return S;
}

void StackVariable::describe(ArrayRef<BasicBlock *> Blocks) {
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock *BB : Blocks) {
      State S = walk(*BB, /*Describes=*/false);
      auto [Known, IsNew] = ExitStates.try_emplace(BB, S);
      Changed |= IsNew;
      for (auto [Old, New] : zip(Known->second, S)) {
        Piece Joined = join(Old, New);
        Changed |= !(std::exchange(Old, Joined) == Joined);
      }
    }
  }
  if (EverStale.any())
    for (BasicBlock *BB : Blocks)
      walk(*BB, /*Describes=*/true);
  else
    Home.getParent()->insertDbgRecordAfter(
        DbgVariableRecord::createDVRDeclare(
            &Home, Variable, DIExpression::get(Home.getContext(), {}), Loc),
        &Home);
  for (DbgVariableRecord *Record : Records)
    Record->eraseFromParent();
}

/// The stack slot that holds the whole of the variable of \p Records, if any.
static AllocaInst *findHome(ArrayRef<DbgVariableRecord *> Records) {
  if (!Records.front()->getVariable()->getSizeInBits().value_or(0) ||
      any_of(Records, std::mem_fn(&DbgVariableRecord::isDbgDeclare)))
    return nullptr;
  AllocaInst *Home = nullptr;
  for (const DbgVariableRecord *Record : Records) {
    if (!Record->isDbgAssign() || Record->isKillAddress())
      continue;
    auto *Slot = dyn_cast<AllocaInst>(Record->getAddress());
    if (!Slot || Record->getAssignID() != getID(*Slot))
      continue;
    // Each copy of an inlined call may have its own.
    if ((Home && Home != Slot) || !Slot->isStaticAlloca() ||
        Record->getExpression()->isFragment() ||
        Record->getAddressExpression()->getNumElements())
      return nullptr;
    Home = Slot;
  }
  return Home;
}

bool ColossusStackVariables::runOnFunction(Function &F) {
  if (!F.getSubprogram())
    return false;
  // The optimiser deletes stores by this, so nothing less exact will do.
  EarliestEscapeInfo Escapes(
      getAnalysis<DominatorTreeWrapperPass>().getDomTree());
  BatchAAResults AA(getAnalysis<AAResultsWrapperPass>().getAAResults(),
                    &Escapes);
  Colossus::endAtDeletedStores(F, AA);

  MapVector<DebugVariable, SmallVector<DbgVariableRecord *>> Variables;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Variables[{Record.getVariable(), std::nullopt,
                 Record.getDebugLoc().getInlinedAt()}]
          .push_back(&Record);
  auto Blocks = to_vector(ReversePostOrderTraversal<Function *>(&F));
  for (ArrayRef<DbgVariableRecord *> Records : make_second_range(Variables))
    if (AllocaInst *Home = findHome(Records))
      StackVariable(*Home, Records, AA).describe(Blocks);
  return true;
}

char ColossusStackVariables::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusStackVariables, DEBUG_TYPE, PASS_NAME, false,
                      false)
INITIALIZE_PASS_DEPENDENCY(AAResultsWrapperPass)
INITIALIZE_PASS_DEPENDENCY(DominatorTreeWrapperPass)
INITIALIZE_PASS_END(ColossusStackVariables, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusStackVariablesPass() {
  return new ColossusStackVariables;
}
