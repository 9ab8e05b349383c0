//===-- ColossusPipelineSchedule.cpp --------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Tries each cut of a loop's body, and list-schedules the kernel that results.

#include "ColossusPipelineSchedule.h"
#include "ColossusCoissue.h"
#include "ColossusSubtarget.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include <bitset>
#include <map>

using namespace llvm;
using namespace llvm::Colossus;

namespace {
/// What a later instruction owes to an earlier one.
enum class Dependence : uint8_t { None, NotBefore, After };

struct Cost {
  unsigned Issues = 0;
  /// The registers that it needs.
  unsigned Aux = 0, Main = 0;

  bool operator<(const Cost &Other) const {
    return std::tie(Issues, Aux, Main) <
           std::tie(Other.Issues, Other.Aux, Other.Main);
  }
};

/// A bit for the point after each instruction of a kernel.
using Points = std::bitset<ColossusPipelineSchedule::MaxBodySize>;

struct Range {
  Points Live;
  unsigned Words;
  /// Of two ranges of one width, the allocator places the higher first.
  int Priority;
};

using Sequence = SmallVector<unsigned, 16>;

class Search {
public:
  Search(ArrayRef<MachineInstr *> Body, bool HasBranch, AAResults &AA);

  Sequence schedule(unsigned Cut, bool ByHeight) const;
  Cost getCost(ArrayRef<unsigned> Order) const;

private:
  /// Second is in the next iteration, unless it comes later in the body.
  Dependence get(unsigned First, unsigned Second) const {
    return Dependences[First * Body.size() + Second];
  }
  unsigned countIssues(ArrayRef<unsigned> Order) const;

  ArrayRef<MachineInstr *> Body;
  bool HasBranch;
  SmallVector<Lane, 16> Lanes;
  SmallVector<Dependence, 0> Dependences;
};
} // namespace

static bool mayConflict(const MachineInstr &First, const MachineInstr &Second,
                        bool IsSameIteration, AAResults &AA) {
  if (First.hasUnmodeledSideEffects() && Second.hasUnmodeledSideEffects())
    return true;
  if (!First.mayLoadOrStore() || !Second.mayLoadOrStore())
    return false;
  if (First.hasOrderedMemoryRef() || Second.hasOrderedMemoryRef())
    return true;
  if (IsSameIteration)
    return First.mayAlias(&AA, Second, /*UseTBAA=*/true);
  return Second.mayStore() ||
         (First.mayStore() && !ColossusInstrInfo::isEarlyLoad(Second));
}

static Dependence getDependence(const MachineInstr &First,
                                const MachineInstr &Second,
                                bool IsSameIteration, AAResults &AA) {
  if (mayConflict(First, Second, IsSameIteration, AA))
    return Dependence::After;
  Dependence Found = Dependence::None;
  for (const MachineOperand &A : First.operands())
    for (const MachineOperand &B : Second.operands()) {
      if (!A.isReg() || !B.isReg() || A.getReg() != B.getReg())
        continue;
      if (A.isDef())
        return Dependence::After;
      if (B.isDef())
        Found = Dependence::NotBefore;
    }
  return Found;
}

Search::Search(ArrayRef<MachineInstr *> Body, bool HasBranch, AAResults &AA)
    : Body(Body), HasBranch(HasBranch) {
  for (auto [I, First] : enumerate(Body)) {
    Lanes.push_back(getLane(*First));
    for (auto [J, Second] : enumerate(Body))
      Dependences.push_back(getDependence(*First, *Second, I < J, AA));
  }
}

/// Fills one issue after another, with the instruction that has the longest
/// chain behind it, or else with the oldest.
Sequence Search::schedule(unsigned Cut, bool ByHeight) const {
  Sequence Left(seq<unsigned>(Body.size()).begin(),
                seq<unsigned>(Body.size()).end());
  std::rotate(Left.begin(), Left.begin() + Cut, Left.end());

  Sequence Height(Body.size()), Waits(Body.size());
  for (size_t I = Left.size(); I--;)
    for (unsigned Later : ArrayRef(Left).drop_front(I + 1))
      if (Dependence D = get(Left[I], Later); D != Dependence::None) {
        ++Waits[Later];
        Height[Left[I]] =
            std::max(Height[Left[I]], Height[Later] + (D == Dependence::After));
      }

  Sequence Order;
  auto Take = [&](function_ref<bool(unsigned)> Fits) {
    unsigned *Best = nullptr;
    for (unsigned &I : Left)
      if (!Waits[I] && Fits(I) &&
          (!Best || (ByHeight && Height[I] > Height[*Best])))
        Best = &I;
    if (!Best)
      return;
    Order.push_back(*Best);
    for (unsigned Later : make_range(Left.erase(Best), Left.end()))
      Waits[Later] -= get(Order.back(), Later) != Dependence::None;
  };
  while (!Left.empty()) {
    Take([](unsigned) { return true; });
    unsigned First = Order.back();
    Take([&](unsigned I) {
      return Lanes[I] != Lanes[First] && get(First, I) != Dependence::After;
    });
  }
  return Order;
}

unsigned Search::countIssues(ArrayRef<unsigned> Order) const {
  unsigned Issues = 0;
  std::optional<unsigned> Unpaired;
  for (unsigned I : Order) {
    if (Lanes[I] == Lane::None)
      continue;
    if (Unpaired && canPair(*Body[*Unpaired], *Body[I])) {
      Unpaired.reset();
    } else {
      Unpaired = I;
      ++Issues;
    }
  }
  return Issues + (HasBranch && !(Unpaired && Lanes[*Unpaired] == Lane::Aux));
}

/// The registers that a first fit takes, in the allocator's order. Around a
/// loop, that can be more than are live at once.
static unsigned countRegisters(ArrayRef<Range> Ranges) {
  auto Order = to_vector<16>(make_pointer_range(Ranges));
  sort(Order, [](const Range *A, const Range *B) {
    return std::tuple(A->Words, A->Priority, B) >
           std::tuple(B->Words, B->Priority, A);
  });
  SmallVector<Points, 16> Busy;
  for (const Range &R : make_pointee_range(Order)) {
    size_t First = 0;
    while (First < Busy.size() && (Busy[First] & R.Live).any())
      First += R.Words;
    Busy.resize(std::max(Busy.size(), First + R.Words));
    for (Points &Word : MutableArrayRef(Busy).slice(First, R.Words))
      Word |= R.Live;
  }
  return Busy.size();
}

Cost Search::getCost(ArrayRef<unsigned> Order) const {
  std::map<Register, Points> Lives;
  SmallDenseSet<Register, 32> Live;
  // The second lap knows what is live around the loop.
  for (size_t Step = 2 * Order.size(); Step--;) {
    size_t Point = Step % Order.size();
    const MachineInstr &MI = *Body[Order[Point]];
    for (const MachineOperand &MO : MI.all_defs()) {
      Lives[MO.getReg()].set(Point);
      Live.erase(MO.getReg());
    }
    for (Register Reg : Live)
      Lives[Reg].set(Point);
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.readsReg() && MO.getReg().isVirtual())
        Live.insert(MO.getReg());
  }

  const MachineRegisterInfo &MRI = Body.front()->getMF()->getRegInfo();
  SmallVector<Range, 16> Aux, Main;
  for (const auto &[Reg, Life] : Lives) {
    const TargetRegisterClass *RC = MRI.getRegClass(Reg);
    unsigned Words = MRI.getTargetRegisterInfo()->getRegSizeInBits(*RC) / 32;
    // What goes round the loop is placed by length, and the rest as it starts.
    int Start = 0;
    while (!Life[Start])
      ++Start;
    (ColossusRegisterInfo::isAuxClass(RC) ? Aux : Main)
        .push_back(
            {Life, Words, Live.contains(Reg) ? int(Life.count()) : -Start});
  }
  return {countIssues(Order), countRegisters(Aux),
          countRegisters(Main) + HasBranch};
}

std::optional<ColossusPipelineSchedule>
ColossusPipelineSchedule::find(ArrayRef<MachineInstr *> Body, bool HasBranch,
                               AAResults &AA) {
  Search Loop(Body, HasBranch, AA);
  Cost Least = Loop.getCost(to_vector(seq<unsigned>(Body.size())));
  // Only fewer issues are worth a change.
  Least.Aux = Least.Main = 0;

  std::optional<ColossusPipelineSchedule> Best;
  for (unsigned Cut : seq<unsigned>(Body.size()))
    for (bool ByHeight : {false, true}) {
      Sequence Order = Loop.schedule(Cut, ByHeight);
      Cost Found = Loop.getCost(Order);
      // With no cut, the code does not grow.
      bool IsBetter = Best && !Best->Cut && Cut ? Found.Issues < Least.Issues
                                                : Found < Least;
      if (IsBetter && Found.Aux <= AuxRegisters &&
          Found.Main <= MainRegisters) {
        Least = Found;
        Best = {Cut, std::move(Order)};
      }
    }
  return Best;
}
