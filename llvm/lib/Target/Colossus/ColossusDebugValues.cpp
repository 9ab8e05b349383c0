//===-- ColossusDebugValues.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Mends the locations that instruction selection leaves for some variables.
//
// An argument in several registers, such as a double, is described only after
// its copies, which may sink far into the function. It gains the incoming
// registers, as a narrower argument has:
//
//                                        DBG_VALUE $m1, "d", fragment(32, 32)
//   %1 = COPY $m1                   =>   %1 = COPY $m1
//   DBG_VALUE %1, "d", fragment(32, 32)  DBG_VALUE %1, "d", fragment(32, 32)
//
// A vector of bytes is said to be in its register, but has 16 bits for each
// lane there. It is described lane by lane. Outside worker code a half has a
// register of its own, and a vector of them is described as if two shared one.
// That is dropped.

#include "Colossus.h"
#include "ColossusSubtarget.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace {
class ColossusDebugValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusDebugValues() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "Colossus debug values"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusDebugValues::ID = 0;

static bool isInRegister(const MachineInstr &MI) {
  return MI.isNonListDebugValue() && !MI.isIndirectDebugValue() &&
         MI.getDebugOperand(0).isReg() && MI.getDebugOperand(0).getReg();
}

static void describeIncomingParts(MachineFunction &MF) {
  MachineBasicBlock &Entry = MF.front();
  for (MachineInstr &MI : Entry) {
    if (!MI.isCopy() && !MI.isDebugInstr())
      return;
    if (!isInRegister(MI) || !MI.getDebugExpression()->isFragment() ||
        !MI.getDebugVariable()->isParameter() ||
        MI.getDebugLoc().getInlinedAt())
      continue;
    if (MCRegister Incoming =
            MF.getRegInfo().getLiveInPhysReg(MI.getDebugOperand(0).getReg()))
      BuildMI(Entry, Entry.begin(), MI.getDebugLoc(), MI.getDesc(),
              /*IsIndirect=*/false, Incoming, MI.getDebugVariable(),
              MI.getDebugExpression());
  }
}

static const DIType *stripTypedefs(const DIType *Type) {
  while (const auto *Derived = dyn_cast_or_null<DIDerivedType>(Type)) {
    if (Derived->getSizeInBits())
      break;
    Type = Derived->getBaseType();
  }
  return Type;
}

/// Returns null unless the variable of \p MI is a vector.
static const DIBasicType *getLaneType(const MachineInstr &MI) {
  const auto *Vector = dyn_cast_or_null<DICompositeType>(
      stripTypedefs(MI.getDebugVariable()->getType()));
  if (!Vector || !Vector->isVector())
    return nullptr;
  return dyn_cast_or_null<DIBasicType>(stripTypedefs(Vector->getBaseType()));
}

static void describeLanes(MachineInstr &MI) {
  MachineFunction &MF = *MI.getMF();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  Register Reg = MI.getDebugOperand(0).getReg();
  const DIExpression *Whole = MI.getDebugExpression();
  unsigned Lanes = TRI.getRegSizeInBits(Reg, MF.getRegInfo()) / 16;
  std::optional<uint64_t> Bits = Whole->isFragment()
                                     ? Whole->getFragmentInfo()->SizeInBits
                                     : MI.getDebugVariable()->getSizeInBits();
  // A register that is as wide as the value holds it as it lies in memory.
  if (Whole->isComplex() || Bits != 8 * Lanes)
    return;

  for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
    const DIExpression *Part =
        *DIExpression::createFragmentExpression(Whole, 8 * Lane, 8);
    if (Lane % 2)
      Part = DIExpression::appendToStack(
          Part, {dwarf::DW_OP_constu, 16, dwarf::DW_OP_shr});
    MachineOperand &Word =
        BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), MI.getDesc(),
                /*IsIndirect=*/false, Reg, MI.getDebugVariable(), Part)
            ->getDebugOperand(0);
    unsigned Half = Lane < 2 ? Colossus::sub_lo : Colossus::sub_hi;
    if (Lanes == 4 && Reg.isVirtual())
      Word.setSubReg(Half);
    else if (Lanes == 4)
      Word.setReg(TRI.getSubReg(Reg, Half));
  }
  MI.eraseFromParent();
}

static void mendVector(MachineInstr &MI, const DIBasicType &Lane) {
  if (Lane.getSizeInBits() == 8)
    return describeLanes(MI);
  auto Fragment = MI.getDebugExpression()->getFragmentInfo();
  if (Lane.getEncoding() == dwarf::DW_ATE_float && Fragment &&
      Fragment->SizeInBits > Lane.getSizeInBits() &&
      !MI.getMF()->getSubtarget<ColossusSubtarget>().hasAuxPipeline())
    MI.setDebugValueUndef();
}

static void mend(MachineInstr &MI) {
  if (const DIBasicType *Lane = isInRegister(MI) ? getLaneType(MI) : nullptr)
    mendVector(MI, *Lane);
}

bool ColossusDebugValues::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  describeIncomingParts(MF);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      mend(MI);
  return true;
}

FunctionPass *llvm::createColossusDebugValuesPass() {
  return new ColossusDebugValues();
}
