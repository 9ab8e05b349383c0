//===-- ColossusISelLoweringCall.cpp --------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Arguments, calls and returns. ColossusCallingConv.td assigns their places.

#include "ColossusABI.h"
#include "ColossusISelLowering.h"
#include "ColossusMachineFunctionInfo.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/CallingConvLower.h"

using namespace llvm;

#include "ColossusGenCallingConv.inc"

namespace {
/// The operands of a call or return: values copied to registers, with glue to
/// keep the copies beside the instruction that reads them.
class RegisterCopies {
public:
  RegisterCopies(SelectionDAG &DAG, const SDLoc &DL, SDValue Chain)
      : DAG(DAG), DL(DL), Chain(Chain) {}

  void add(const CCValAssign &Place, SDValue Value) {
    Chain = DAG.getCopyToReg(Chain, DL, Place.getLocReg(), Value, Glue);
    Glue = Chain.getValue(1);
    Registers.push_back(DAG.getRegister(Place.getLocReg(), Place.getLocVT()));
  }

  SmallVector<SDValue> getOperands(ArrayRef<SDValue> Others = {}) const {
    SmallVector<SDValue> Operands = {Chain};
    append_range(Operands, Others);
    append_range(Operands, Registers);
    if (Glue)
      Operands.push_back(Glue);
    return Operands;
  }

private:
  SelectionDAG &DAG;
  const SDLoc &DL;
  SDValue Chain;
  SDValue Glue;
  SmallVector<SDValue> Registers;
};
} // namespace

SDValue ColossusTargetLowering::LowerFormalArguments(
    SDValue Chain, CallingConv::ID Convention, bool IsVarArg,
    const SmallVectorImpl<ISD::InputArg> &Ins, const SDLoc &DL,
    SelectionDAG &DAG, SmallVectorImpl<SDValue> &InVals) const {
  MachineFunction &MF = DAG.getMachineFunction();
  MachineFrameInfo &MFI = MF.getFrameInfo();
  SmallVector<CCValAssign> Places;
  CCState State(Convention, IsVarArg, MF, Places, *DAG.getContext());
  State.AnalyzeFormalArguments(Ins, CC_Colossus);

  auto &Parts = MF.getInfo<ColossusMachineFunctionInfo>()->getArgumentParts();
  std::optional<unsigned> LastInRegister;
  for (auto [In, Place] : zip(Ins, Places)) {
    MVT VT = Place.getLocVT();
    Parts.push_back({In.OrigArgIndex, unsigned(VT.getSizeInBits()), {}, 0});
    if (Place.isRegLoc()) {
      Parts.back().Reg = Place.getLocReg();
      LastInRegister = In.OrigArgIndex;
      Register Reg = MF.addLiveIn(Place.getLocReg(), getRegClassFor(VT));
      InVals.push_back(DAG.getCopyFromReg(Chain, DL, Reg, VT));
      continue;
    }
    int Slot = MFI.CreateFixedObject(VT.getStoreSize(), Place.getLocMemOffset(),
                                     /*IsImmutable=*/true);
    Parts.back().FrameIndex = Slot;
    SDValue Value = DAG.getLoad(
        VT, DL, Chain, DAG.getFrameIndex(Slot, MVT::i32),
        MachinePointerInfo::getFixedStack(MF, Slot), MFI.getObjectAlign(Slot));
    // Debug information sees only an argument's registers, and would take those
    // of one that straddles the stack for the whole of it.
    if (LastInRegister == In.OrigArgIndex) {
      Register Reg = MF.getRegInfo().createVirtualRegister(getRegClassFor(VT));
      Chain = DAG.getCopyToReg(Chain, DL, Reg, Value);
      Value = DAG.getCopyFromReg(Chain, DL, Reg, VT);
    }
    InVals.push_back(Value);
  }

  if (IsVarArg)
    MF.getInfo<ColossusMachineFunctionInfo>()->setVarArgsFrameIndex(
        MFI.CreateFixedObject(4, State.getStackSize(), /*IsImmutable=*/true));
  return Chain;
}

/// An aggregate is passed as the address of a copy in the caller's frame.
static void copyAggregates(TargetLowering::CallLoweringInfo &CLI) {
  SelectionDAG &DAG = CLI.DAG;
  for (auto [Out, Value] : zip(CLI.Outs, CLI.OutVals)) {
    if (!Out.Flags.isByVal() || Out.Flags.getByValSize() == 0)
      continue;
    unsigned Size = Out.Flags.getByValSize();
    Align Alignment = Out.Flags.getNonZeroByValAlign();
    SDValue Copy =
        DAG.CreateStackTemporary(TypeSize::getFixed(Size), Alignment);
    CLI.Chain =
        DAG.getMemcpy(CLI.Chain, CLI.DL, Copy, Value,
                      DAG.getConstant(Size, CLI.DL, MVT::i32), Alignment,
                      /*isVol=*/false, /*AlwaysInline=*/false,
                      /*CI=*/nullptr, std::nullopt, MachinePointerInfo(),
                      MachinePointerInfo());
    Value = Copy;
  }
}

static SDValue storeArgument(SDValue Chain, SDValue Value, unsigned Offset,
                             const SDLoc &DL, SelectionDAG &DAG) {
  // A half has a whole slot, and a narrower store would be a call.
  if (Value.getValueType() == MVT::f16)
    Value = DAG.getNode(ColossusISD::HALF_TO_BITS, DL, MVT::i32, Value);
  SDValue SP = DAG.getCopyFromReg(Chain, DL, Colossus::StackPointer, MVT::i32);
  return DAG.getStore(
      Chain, DL, Value,
      DAG.getObjectPtrOffset(DL, SP, TypeSize::getFixed(Offset)),
      MachinePointerInfo::getStack(DAG.getMachineFunction(), Offset),
      commonAlignment(Align(8), Offset));
}

static SDValue getCallTarget(SDValue Callee, SelectionDAG &DAG) {
  if (auto *N = dyn_cast<GlobalAddressSDNode>(Callee))
    return DAG.getTargetGlobalAddress(N->getGlobal(), SDLoc(Callee), MVT::i32,
                                      N->getOffset());
  if (auto *N = dyn_cast<ExternalSymbolSDNode>(Callee))
    return DAG.getTargetExternalSymbol(N->getSymbol(), MVT::i32);
  return Callee;
}

SDValue
ColossusTargetLowering::LowerCall(CallLoweringInfo &CLI,
                                  SmallVectorImpl<SDValue> &InVals) const {
  SelectionDAG &DAG = CLI.DAG;
  MachineFunction &MF = DAG.getMachineFunction();
  const SDLoc &DL = CLI.DL;
  CLI.IsTailCall = false;
  if (SDValue Chain = lowerBuiltin(CLI, InVals))
    return Chain;
  copyAggregates(CLI);

  SmallVector<CCValAssign> Places;
  CCState State(CLI.CallConv, CLI.IsVarArg, MF, Places, *DAG.getContext());
  State.AnalyzeCallOperands(CLI.Outs, CC_Colossus);
  uint64_t StackSize = State.getStackSize();
  SDValue Chain = DAG.getCALLSEQ_START(CLI.Chain, StackSize, 0, DL);

  SmallVector<SDValue> Stores = {Chain};
  for (auto [Place, Value] : zip(Places, CLI.OutVals))
    if (Place.isMemLoc())
      Stores.push_back(
          storeArgument(Chain, Value, Place.getLocMemOffset(), DL, DAG));
  RegisterCopies Copies(DAG, DL, DAG.getTokenFactor(DL, Stores));
  for (auto [Place, Value] : zip(Places, CLI.OutVals))
    if (Place.isRegLoc())
      Copies.add(Place, Value);

  SDValue Preserved = DAG.getRegisterMask(
      Subtarget.getRegisterInfo()->getCallPreservedMask(MF, CLI.CallConv));
  Chain = DAG.getNode(
      ColossusISD::CALL, DL, DAG.getVTList(MVT::Other, MVT::Glue),
      Copies.getOperands({getCallTarget(CLI.Callee, DAG), Preserved}));
  DAG.addNoMergeSiteInfo(Chain.getNode(), CLI.NoMerge);
  Chain = DAG.getCALLSEQ_END(Chain, StackSize, 0, Chain.getValue(1), DL);

  SmallVector<CCValAssign> Results;
  CCState(CLI.CallConv, CLI.IsVarArg, MF, Results, *DAG.getContext())
      .AnalyzeCallResult(CLI.Ins, RetCC_Colossus);
  SDValue Glue = Chain.getValue(1);
  for (const CCValAssign &Place : Results) {
    SDValue Value = DAG.getCopyFromReg(Chain, DL, Place.getLocReg(),
                                       Place.getLocVT(), Glue);
    InVals.push_back(Value);
    Chain = Value.getValue(1);
    Glue = Value.getValue(2);
  }
  return Chain;
}

bool ColossusTargetLowering::CanLowerReturn(
    CallingConv::ID Convention, MachineFunction &MF, bool IsVarArg,
    const SmallVectorImpl<ISD::OutputArg> &Outs, LLVMContext &Context) const {
  SmallVector<CCValAssign> Places;
  return CCState(Convention, IsVarArg, MF, Places, Context)
      .CheckReturn(Outs, RetCC_Colossus);
}

/// A vertex reports true unless it returns zero.
static SDValue lowerExit(SDValue Chain, ArrayRef<SDValue> Words,
                         const SDLoc &DL, SelectionDAG &DAG) {
  Type *Result = DAG.getMachineFunction().getFunction().getReturnType();
  SDValue Status = DAG.getConstant(1, DL, MVT::i32);
  if (Result->isIntegerTy() && Words.size() == 1)
    Status = DAG.getZeroExtendInReg(Words[0], DL, EVT::getEVT(Result));
  return DAG.getNode(ColossusISD::EXIT, DL, MVT::Other, Chain, Status);
}

SDValue
ColossusTargetLowering::LowerReturn(SDValue Chain, CallingConv::ID Convention,
                                    bool IsVarArg,
                                    const SmallVectorImpl<ISD::OutputArg> &Outs,
                                    const SmallVectorImpl<SDValue> &OutVals,
                                    const SDLoc &DL, SelectionDAG &DAG) const {
  if (Convention == ColossusABI::VertexConvention)
    return lowerExit(Chain, OutVals, DL, DAG);

  SmallVector<CCValAssign> Places;
  CCState(Convention, IsVarArg, DAG.getMachineFunction(), Places,
          *DAG.getContext())
      .AnalyzeReturn(Outs, RetCC_Colossus);
  RegisterCopies Copies(DAG, DL, Chain);
  for (auto [Place, Value] : zip(Places, OutVals))
    Copies.add(Place, Value);
  return DAG.getNode(ColossusISD::RETURN, DL, MVT::Other, Copies.getOperands());
}
