//===-- ColossusISelLoweringAsm.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Registers named by inline assembly and by register variables.

#include "ColossusISelLowering.h"
#include "ColossusSubtarget.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace llvm::Colossus;

/// Finds a register by its name in assembly, with or without the dollar.
static MCRegister findRegister(StringRef Name, const TargetRegisterInfo &TRI) {
  Name.consume_front("$");
  // The records are named M0, M0_1 and so on.
  std::string Record = Name.upper();
  std::replace(Record.begin(), Record.end(), ':', '_');
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg)
    if (Record == TRI.getName(Reg))
      return Reg;
  return findRegisterByRole(Name);
}

std::pair<unsigned, const TargetRegisterClass *>
ColossusTargetLowering::getRegForInlineAsmConstraint(
    const TargetRegisterInfo *TRI, StringRef Constraint, MVT VT) const {
  // The type picks the register file and the width.
  if (Constraint == "r") {
    uint64_t Bits = VT == MVT::Other ? 0 : VT.getFixedSizeInBits();
    if (isTypeLegal(VT) && VT != MVT::Other)
      return {0, getRegClassFor(VT)};
    if (Bits == 64)
      return {0, &MRPairRegClass};
    if (Bits == 32 || (Bits < 32 && !VT.isVector()))
      return {0, &MRRegClass};
    return {0, nullptr};
  }

  if (Constraint.consume_front("{") && Constraint.consume_back("}")) {
    MCRegister Reg = findRegister(Constraint, *TRI);
    // A register variable of a pair's type names the pair's first register.
    if (VT.is64BitVector() && isTypeLegal(VT))
      for (const TargetRegisterClass *RC : {&MRPairRegClass, &ARPairRegClass})
        if (MCRegister Pair = TRI->getMatchingSuperReg(Reg, sub_lo, RC))
          Reg = Pair;
    for (const TargetRegisterClass *RC :
         {&MRRegClass, &MRPairRegClass, &ARRegClass, &ARPairRegClass})
      if (RC->contains(Reg) && isLegalRC(*TRI, *RC))
        return {Reg, RC};
    // A quad can be clobbered, although no value is ever given one.
    if (VT == MVT::Other && ARQuadRegClass.contains(Reg))
      return {Reg, &ARQuadRegClass};
  }
  return {0, nullptr};
}

// An operand's register has the first type of its class. Left to itself, a half
// would be converted to a float, where it has to keep its bits.
bool ColossusTargetLowering::splitValueIntoRegisterParts(
    SelectionDAG &DAG, const SDLoc &DL, SDValue Value, SDValue *Parts, unsigned,
    MVT PartVT, std::optional<CallingConv::ID>) const {
  if (Value.getValueType() != MVT::f16 || PartVT != MVT::f32)
    return false;
  Parts[0] =
      DAG.getBitcast(PartVT, DAG.getSplatBuildVector(MVT::v2f16, DL, Value));
  return true;
}

SDValue ColossusTargetLowering::joinRegisterPartsIntoValue(
    SelectionDAG &DAG, const SDLoc &DL, const SDValue *Parts, unsigned,
    MVT PartVT, EVT ValueVT, std::optional<CallingConv::ID>) const {
  if (ValueVT != MVT::f16 || PartVT != MVT::f32)
    return SDValue();
  return DAG.getNode(ISD::EXTRACT_VECTOR_ELT, DL, ValueVT,
                     DAG.getBitcast(MVT::v2f16, Parts[0]),
                     DAG.getVectorIdxConstant(0, DL));
}

Register
ColossusTargetLowering::getRegisterByName(const char *Name, LLT,
                                          const MachineFunction &MF) const {
  const TargetRegisterInfo &TRI = *Subtarget.getRegisterInfo();
  MCRegister Reg = findRegister(Name, TRI);
  if (MRRegClass.contains(Reg) && TRI.getReservedRegs(MF).test(Reg))
    return Reg;
  const Function &F = MF.getFunction();
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F,
      "a global register variable must name a reserved main register, not '" +
          Twine(Name) + "'",
      F.getSubprogram()));
  return Zero;
}
