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
//
// Such a vector that is an argument, and any argument on the stack, is
// described afresh from the calling convention.

#include "Colossus.h"
#include "ColossusMachineFunctionInfo.h"
#include "ColossusSubtarget.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-debug-values"

namespace {
class ColossusDebugValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusDebugValues() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusDebugValues::ID = 0;
INITIALIZE_PASS(ColossusDebugValues, DEBUG_TYPE, "Colossus debug values", false,
                false)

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

using ArgumentPart = ColossusMachineFunctionInfo::ArgumentPart;

/// The bits of \p Type in each of its \p Parts, or 0 if they are not that
/// simple.
static unsigned getBitsInPart(const Type &Type, ArrayRef<ArgumentPart> Parts) {
  unsigned Bits = Type.isPointerTy() ? 32 : Type.getPrimitiveSizeInBits();
  const auto *Vector = dyn_cast<FixedVectorType>(&Type);
  bool IsByLane = Parts.size() == (Vector ? Vector->getNumElements() : 1);
  return IsByLane || Parts.size() * Parts.front().Bits == Bits
             ? Bits / Parts.size()
             : 0;
}

/// \p Record is the only one of its variable.
static void describeArgument(MachineFunction &MF, DbgVariableRecord &Record) {
  if (!Record.isDbgValue() || Record.hasArgList() ||
      Record.getExpression()->getNumElements())
    return;
  const auto *Arg = dyn_cast_or_null<Argument>(Record.getValue());
  if (!Arg)
    return;
  auto Parts = to_vector(make_filter_range(
      MF.getInfo<ColossusMachineFunctionInfo>()->getArgumentParts(),
      [&](ArgumentPart Part) { return Part.Argument == Arg->getArgNo(); }));
  DILocalVariable *Variable = Record.getVariable();
  unsigned Bits = Parts.empty() ? 0 : getBitsInPart(*Arg->getType(), Parts);
  if (!Bits || Bits * Parts.size() != Variable->getSizeInBits() ||
      (Parts.back().Reg && (Parts.size() == 1 || Bits == Parts.back().Bits)))
    return;

  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isDebugValue() && MI.getDebugVariable() == Variable &&
          !MI.getDebugLoc().getInlinedAt())
        MI.eraseFromParent();
  for (auto [Index, Part] : enumerate(Parts)) {
    const DIExpression *Expr = Record.getExpression();
    if (Parts.size() > 1)
      Expr = *DIExpression::createFragmentExpression(Expr, Index * Bits, Bits);
    BuildMI(MF.front(), MF.front().begin(), Record.getDebugLoc(),
            MF.getSubtarget().getInstrInfo()->get(TargetOpcode::DBG_VALUE),
            /*IsIndirect=*/!Part.Reg,
            Part.Reg ? MachineOperand::CreateReg(Part.Reg, /*isDef=*/false)
                     : MachineOperand::CreateFI(Part.FrameIndex),
            Variable, Expr);
  }
}

static void describeArguments(MachineFunction &MF) {
  MapVector<const DILocalVariable *, DbgVariableRecord *> OnlyRecords;
  for (const Instruction &I : instructions(MF.getFunction())) {
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      if (!Record.getVariable()->isParameter() ||
          Record.getDebugLoc().getInlinedAt())
        continue;
      auto [Place, IsFirst] =
          OnlyRecords.insert({Record.getVariable(), nullptr});
      Place->second = IsFirst ? &Record : nullptr;
    }
  }
  for (DbgVariableRecord *Record : make_second_range(OnlyRecords))
    if (Record)
      describeArgument(MF, *Record);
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
  describeArguments(MF);
  return true;
}

FunctionPass *llvm::createColossusDebugValuesPass() {
  return new ColossusDebugValues();
}
