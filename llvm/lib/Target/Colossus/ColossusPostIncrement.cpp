//===-- ColossusPostIncrement.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Folds the addition that advances a pointer into the accesses before it:
//
//   %x = ld32 %p, 0                 %x, %1 = ld32step %p+=, 1
//   %y = ld32 %p, 1            =>   %y, %q = ld32step %1+=, 3
//   %q = add %p, 16
//
// It works on SSA form after selection, where the accesses that were split are
// seen as they will run, and where the addition may be in a later block.

#include "ColossusPostIncrement.h"
#include "Colossus.h"
#include "ColossusSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-post-increment"
#define PASS_NAME "Colossus post-increment addressing"

/// A loop with more variables than this has no register for another pointer.
static constexpr unsigned MaxLoopVariables = 7;

namespace {
struct StepForms {
  unsigned Plain, ByConstant, ByRegister;
};

/// A load or store at a constant distance from a pointer.
struct Access {
  MachineInstr *MI;
  const StepForms *Forms;
  int64_t Size;
  int64_t Offset;
  /// The operand that is added to the pointer, which is usually $m15.
  MachineOperand *Other;
};

/// The instruction `New = Old + Bytes`, or `New = Old + Stride`.
struct Advance {
  MachineInstr *MI;
  Register New, Old;
  int64_t Bytes;
  Register Stride;
};

using Chain = SmallVector<Access, 4>;

class ColossusPostIncrement : public MachineFunctionPass {
public:
  static char ID;

  ColossusPostIncrement() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  bool fold(const Advance &Add);
  std::optional<Chain> findChain(const Advance &Add) const;
  bool canStep(const Advance &Add, ArrayRef<Access> Accesses) const;
  Register getElementStride(Register Stride, int64_t Size) const;
  MachineInstr *getPrivatePhi(const Advance &Add, size_t Accesses) const;
  bool splitStores(const Advance &Add, Chain &Accesses);
  void rebase(const Advance &Add, int64_t Bytes);
  void emitSteps(const Advance &Add, ArrayRef<Access> Accesses);

  const TargetInstrInfo *TII = nullptr;
  MachineRegisterInfo *MRI = nullptr;
  MachineDominatorTree *MDT = nullptr;
  MachineLoopInfo *MLI = nullptr;
};
} // namespace

char ColossusPostIncrement::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusPostIncrement, DEBUG_TYPE, PASS_NAME, false,
                      false)
INITIALIZE_PASS_DEPENDENCY(MachineDominatorTreeWrapperPass)
INITIALIZE_PASS_DEPENDENCY(MachineLoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusPostIncrement, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusPostIncrementPass() {
  return new ColossusPostIncrement;
}

static constexpr StepForms AllForms[] = {
    {LDS8_mmmz, LDS8STEP_mmms, LDS8STEP_mmmm},
    {LDZ8_mmmz, LDZ8STEP_mmms, LDZ8STEP_mmmm},
    {LDS16_mmmz, LDS16STEP_mmms, LDS16STEP_mmmm},
    {LDZ16_mmmz, LDZ16STEP_mmms, LDZ16STEP_mmmm},
    {LDB16_ammz, LDB16STEP_amms, LDB16STEP_ammm},
    {LD32_mmmz, LD32STEP_mmms, LD32STEP_mmmm},
    {LD32_ammz, LD32STEP_amms, LD32STEP_ammm},
    {LD64_pmmz, LD64STEP_pmms, LD64STEP_pmmm},
    {ST32_mmmz, ST32STEP_mmms, STM32STEP_mmm},
    {ST32_ammz, ST32STEP_amms, ST32STEP_ammm},
    {ST64_pmmz, ST64STEP_pmms, ST64STEP_pmmm},
};

static bool names(const MachineOperand &MO, Register Reg) {
  return MO.isReg() && MO.getReg() == Reg;
}

std::optional<RegImmPair> Colossus::getConstantStep(const MachineInstr &MI) {
  if (MI.getOpcode() == ADD_mms &&
      names(MI.getOperand(1), MI.getOperand(0).getReg()))
    return RegImmPair(MI.getOperand(0).getReg(), MI.getOperand(2).getImm());
  for (const StepForms &Forms : AllForms)
    if (Forms.ByConstant == MI.getOpcode())
      return RegImmPair(MI.getOperand(3).getReg(),
                        MI.getOperand(4).getImm() *
                            ColossusInstrInfo::getOffsetScale(Forms.Plain));
  return std::nullopt;
}

static std::optional<Access> matchAccess(MachineInstr &MI, Register Pointer) {
  const StepForms *Forms = find_if(AllForms, [&](const StepForms &Forms) {
    return Forms.Plain == MI.getOpcode();
  });
  if (Forms == std::end(AllForms) || names(MI.getOperand(0), Pointer))
    return std::nullopt;
  MachineOperand *Base = &MI.getOperand(1), *Delta = &MI.getOperand(2);
  if (names(*Base, Pointer))
    std::swap(Base, Delta);
  if (!Base->isReg() || names(*Base, Pointer))
    return std::nullopt;
  int64_t Size = ColossusInstrInfo::getOffsetScale(MI.getOpcode());
  return Access{&MI, Forms, Size, Size * MI.getOperand(3).getImm(), Base};
}

/// Says that the value which a DBG_VALUE took from Old is now New + Bytes.
static void redescribe(MachineInstr &Value, Register Old, Register New,
                       int64_t Bytes) {
  SmallVector<uint64_t, 3> Ops;
  DIExpression::appendOffset(Ops, Bytes);
  for (MachineOperand &MO : Value.debug_operands()) {
    if (!names(MO, Old))
      continue;
    MO.setReg(New);
    if (Bytes)
      Value.getDebugExpressionOp().setMetadata(DIExpression::appendOpsToArg(
          Value.getDebugExpression(), Ops, Value.getDebugOperandIndex(&MO),
          /*StackValue=*/!Value.isIndirectDebugValue()));
  }
}

static SmallSetVector<MachineInstr *, 4>
getDebugUsers(const MachineRegisterInfo &MRI, Register Reg) {
  SmallSetVector<MachineInstr *, 4> Users;
  for (MachineInstr &User : MRI.use_instructions(Reg))
    if (User.isDebugValue())
      Users.insert(&User);
  return Users;
}

/// The accesses that can share the work of Add, in the order in which they run.
/// Fails if the old pointer would be needed after the first of them.
std::optional<Chain>
ColossusPostIncrement::findChain(const Advance &Add) const {
  const MachineBasicBlock *Block = Add.MI->getParent();
  auto PrecedesAdd = [&](const MachineInstr &MI) {
    if (MI.getParent() != Block)
      return MLI->getLoopFor(MI.getParent()) == MLI->getLoopFor(Block) &&
             MDT->dominates(MI.getParent(), Block);
    // The addition can wait until its result is needed.
    if (MDT->dominates(&MI, Add.MI))
      return true;
    return none_of(MRI->use_nodbg_instructions(Add.New),
                   [&](const MachineInstr &User) {
                     return User.getParent() == Block && !User.isPHI() &&
                            MDT->dominates(&User, &MI);
                   });
  };

  Chain Accesses;
  SmallVector<const MachineInstr *, 4> Others;
  for (MachineInstr &User : MRI->use_nodbg_instructions(Add.Old)) {
    if (std::optional<Access> Found = matchAccess(User, Add.Old);
        Found && PrecedesAdd(User))
      Accesses.push_back(*Found);
    else if (&User != Add.MI)
      Others.push_back(&User);
  }
  if (Accesses.empty())
    return std::nullopt;
  sort(Accesses, [&](const Access &A, const Access &B) {
    return A.MI != B.MI && MDT->dominates(A.MI, B.MI);
  });
  // Those before the last use of the old pointer stay as they are.
  for (const MachineInstr *Other : Others)
    erase_if(Accesses, [&](const Access &A) {
      return Other->isPHI() || !MDT->dominates(Other, A.MI);
    });
  if (Accesses.empty())
    return std::nullopt;
  return Accesses;
}

/// The register that holds Stride in units of Size, if there is one.
Register ColossusPostIncrement::getElementStride(Register Stride,
                                                 int64_t Size) const {
  if (Size == 1)
    return Stride;
  const MachineInstr *Shift = MRI->getVRegDef(Stride);
  if (Shift->getOpcode() != SHL_mmz || Shift->getOperand(1).getSubReg() ||
      Shift->getOperand(2).getImm() != Log2_64(Size))
    return Register();
  return Shift->getOperand(1).getReg();
}

/// How far the access at Index has to move the pointer, apart from any stride.
static int64_t getStep(const Advance &Add, ArrayRef<Access> Accesses,
                       size_t Index) {
  int64_t Next = Index + 1 < Accesses.size()
                     ? Accesses[Index + 1].Offset
                     : Accesses.front().Offset + Add.Bytes;
  return Next - Accesses[Index].Offset;
}

bool ColossusPostIncrement::canStep(const Advance &Add,
                                    ArrayRef<Access> Accesses) const {
  for (auto [Index, A] : enumerate(Accesses)) {
    int64_t Step = getStep(Add, Accesses, Index);
    if (Step % A.Size || !isInt<8>(Step / A.Size))
      return false;
  }
  if (!Add.Stride)
    return true;
  const Access &Last = Accesses.back();
  Register Stride = getElementStride(Add.Stride, Last.Size);
  return Stride.isVirtual() && Last.Offset == Accesses.front().Offset &&
         MDT->dominates(MRI->getVRegDef(Stride), Last.MI) &&
         MRI->getVRegDef(Stride) != Last.MI &&
         (Last.Forms->ByRegister != STM32STEP_mmm || names(*Last.Other, Zero));
}

/// The PHI that carries the pointer round a loop, if nothing but Add and so
/// many accesses can tell its value.
MachineInstr *ColossusPostIncrement::getPrivatePhi(const Advance &Add,
                                                   size_t Accesses) const {
  MachineInstr *Phi = MRI->getVRegDef(Add.Old);
  bool IsPrivate = Phi->isPHI() && Phi->getNumOperands() == 5 &&
                   MRI->hasOneNonDBGUse(Add.New) &&
                   &*MRI->use_instr_nodbg_begin(Add.New) == Phi &&
                   hasNItems(MRI->use_nodbg_operands(Add.Old), Accesses + 1);
  return IsPrivate ? Phi : nullptr;
}

/// Moves a loop's pointer to where its first access is.
void ColossusPostIncrement::rebase(const Advance &Add, int64_t Bytes) {
  if (!Bytes)
    return;
  MachineInstr &Phi = *MRI->getVRegDef(Add.Old);
  unsigned Entry = names(Phi.getOperand(1), Add.New) ? 3 : 1;
  MachineOperand &Initial = Phi.getOperand(Entry);
  MachineBasicBlock &From = *Phi.getOperand(Entry + 1).getMBB();
  Register Moved = MRI->createVirtualRegister(&MRRegClass);
  BuildMI(From, From.getFirstTerminator(), DebugLoc(), TII->get(ADD_mms), Moved)
      .addReg(Initial.getReg(), 0, Initial.getSubReg())
      .addImm(Bytes);
  MRI->clearKillFlags(Initial.getReg());
  Initial.setReg(Moved);
  Initial.setSubReg(0);
  for (Register Reg : {Add.Old, Add.New})
    for (MachineInstr *Value : getDebugUsers(*MRI, Reg))
      redescribe(*Value, Reg, Reg, -Bytes);
}

void ColossusPostIncrement::emitSteps(const Advance &Add,
                                      ArrayRef<Access> Accesses) {
  auto NewValues = getDebugUsers(*MRI, Add.New);
  Register Pointer = Add.Old;
  MachineInstr *Stepped = nullptr;
  for (auto [Index, A] : enumerate(Accesses)) {
    bool IsLast = Index + 1 == Accesses.size();
    int64_t Step = getStep(Add, Accesses, Index);
    bool ByRegister = IsLast && Add.Stride;
    unsigned Opcode = ByRegister ? A.Forms->ByRegister : A.Forms->ByConstant;
    Register Next = IsLast ? Add.New : MRI->createVirtualRegister(&MRRegClass);

    auto Build = BuildMI(*A.MI->getParent(), A.MI, A.MI->getDebugLoc(),
                         TII->get(Opcode));
    if (A.MI->mayLoad())
      Build.add(A.MI->getOperand(0)).addDef(Next);
    else
      Build.addDef(Next).add(A.MI->getOperand(0));
    if (Opcode != STM32STEP_mmm)
      Build.add(*A.Other);
    Build.addReg(Pointer).cloneMemRefs(*A.MI);
    if (ByRegister) {
      Register Stride = getElementStride(Add.Stride, A.Size);
      MRI->clearKillFlags(Stride);
      Build.addReg(Stride);
    } else {
      Build.addImm(Step / A.Size);
    }
    Stepped = Build;
    A.MI->eraseFromParent();

    // The old pointer is gone from here on, but follows from the new one.
    for (MachineInstr *Value : getDebugUsers(*MRI, Pointer))
      if (!ByRegister && MDT->dominates(Stepped, Value))
        redescribe(*Value, Pointer, Next, -Step);
    Pointer = Next;
  }

  Add.MI->eraseFromParent();
  for (MachineInstr *Value : NewValues) {
    if (MDT->dominates(Stepped, Value))
      continue;
    MachineBasicBlock &MBB = *Stepped->getParent();
    MBB.insertAfter(Stepped, MBB.getParent()->CloneMachineInstr(Value));
    Value->setDebugValueUndef();
  }
}

/// Gives the stores of a loop a pointer of their own, so that the loads of the
/// next iteration need not wait for them.
bool ColossusPostIncrement::splitStores(const Advance &Add, Chain &Accesses) {
  MachineBasicBlock &MBB = *Add.MI->getParent();
  MachineFunction &MF = *MBB.getParent();
  MachineInstr *Phi = getPrivatePhi(Add, Accesses.size());
  Chain Loads, Stores;
  for (const Access &A : Accesses)
    (A.MI->mayLoad() ? Loads : Stores).push_back(A);
  auto IsEarly = [](const Access &A) {
    return ColossusInstrInfo::isEarlyLoad(*A.MI);
  };
  if (!Phi || Phi->getParent() != &MBB || Stores.empty() ||
      none_of(Loads, IsEarly) ||
      hasNItemsOrMore(MBB.phis(), MaxLoopVariables) || !canStep(Add, Loads) ||
      !canStep(Add, Stores))
    return false;

  Advance Second = Add;
  Second.Old = MRI->createVirtualRegister(&MRRegClass);
  Second.New = MRI->createVirtualRegister(&MRRegClass);
  auto Clone = [&](MachineInstr *MI) {
    MachineInstr *Copy = &MF.cloneMachineInstrBundle(MBB, MI, *MI);
    const TargetRegisterInfo &TRI = *MRI->getTargetRegisterInfo();
    Copy->substituteRegister(Add.Old, Second.Old, 0, TRI);
    Copy->substituteRegister(Add.New, Second.New, 0, TRI);
    return Copy;
  };
  Clone(Phi);
  Second.MI = Clone(Add.MI);
  rebase(Second, Stores.front().Offset);
  emitSteps(Second, Stores);
  Accesses = Loads;
  return true;
}

bool ColossusPostIncrement::fold(const Advance &Add) {
  if (!Add.Old.isVirtual() || !Add.New.isVirtual())
    return false;
  std::optional<Chain> Found = findChain(Add);
  if (!Found)
    return false;

  bool WasSplit = splitStores(Add, *Found);
  ArrayRef<Access> Accesses = *Found;
  bool CanRebase = WasSplit || getPrivatePhi(Add, Accesses.size());
  // As few accesses as may be are chained, since that fixes their order.
  auto Last =
      find_if(reverse(Accesses), [](const Access &A) { return A.Offset == 0; });
  if (Last != Accesses.rend() &&
      canStep(Add, Accesses.take_back(Last - Accesses.rbegin() + 1)))
    Accesses = Accesses.take_back(Last - Accesses.rbegin() + 1);
  else if (!CanRebase || !canStep(Add, Accesses))
    return false;

  rebase(Add, Accesses.front().Offset);
  emitSteps(Add, Accesses);
  return true;
}

bool ColossusPostIncrement::runOnMachineFunction(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  TII = MF.getSubtarget().getInstrInfo();
  MRI = &MF.getRegInfo();
  MDT = &getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
  MLI = &getAnalysis<MachineLoopInfoWrapperPass>().getLI();

  SmallVector<MachineInstr *, 16> Additions;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if ((MI.getOpcode() == ADD_mms || MI.getOpcode() == ADD_mmm) &&
          MI.getOperand(1).isReg() &&
          none_of(MI.all_uses(),
                  [](const MachineOperand &MO) { return MO.getSubReg(); }))
        Additions.push_back(&MI);

  bool Changed = false;
  for (MachineInstr *MI : Additions) {
    Register New = MI->getOperand(0).getReg(), A = MI->getOperand(1).getReg();
    const MachineOperand &B = MI->getOperand(2);
    if (B.isImm())
      Changed |= fold({MI, New, A, B.getImm(), Register()});
    else if (A.isVirtual() && B.getReg().isVirtual())
      Changed |= fold({MI, New, A, 0, B.getReg()}) ||
                 fold({MI, New, B.getReg(), 0, A});
  }
  return Changed;
}
