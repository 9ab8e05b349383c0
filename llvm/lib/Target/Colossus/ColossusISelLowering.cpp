//===-- ColossusISelLowering.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Custom lowering of operations other than calls and memory accesses.

#include "ColossusISelLowering.h"
#include "ColossusABI.h"
#include "ColossusMachineFunctionInfo.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

const char *ColossusTargetLowering::getTargetNodeName(unsigned Opcode) const {
#define NODE(Name)                                                             \
  case ColossusISD::Name:                                                      \
    return "ColossusISD::" #Name;
  switch (Opcode) {
    NODE(ADDRESS)
    NODE(CALL)
    NODE(RETURN)
    NODE(EXIT)
    NODE(CHECK_STACK)
    NODE(HALF_TO_BITS)
    NODE(HALF_FROM_BITS)
  }
#undef NODE
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Addresses and the stack
//===----------------------------------------------------------------------===//

static SDValue getTargetSymbol(SDValue Op, SelectionDAG &DAG) {
  if (auto *N = dyn_cast<GlobalAddressSDNode>(Op))
    return DAG.getTargetGlobalAddress(N->getGlobal(), SDLoc(Op), MVT::i32,
                                      N->getOffset());
  if (auto *N = dyn_cast<ExternalSymbolSDNode>(Op))
    return DAG.getTargetExternalSymbol(N->getSymbol(), MVT::i32);
  if (auto *N = dyn_cast<BlockAddressSDNode>(Op))
    return DAG.getTargetBlockAddress(N->getBlockAddress(), MVT::i32,
                                     N->getOffset());
  if (auto *N = dyn_cast<JumpTableSDNode>(Op))
    return DAG.getTargetJumpTable(N->getIndex(), MVT::i32);
  auto *N = cast<ConstantPoolSDNode>(Op);
  return DAG.getTargetConstantPool(N->getConstVal(), MVT::i32, N->getAlign(),
                                   N->getOffset());
}

static SDValue lowerThreadLocal(SDValue Op, SelectionDAG &DAG) {
  DAG.getContext()->diagnose(DiagnosticInfoUnsupported(
      DAG.getMachineFunction().getFunction(),
      "thread-local storage is not supported on a tile", Op->getDebugLoc()));
  return DAG.getUNDEF(MVT::i32);
}

/// Frames are not chained, so those of callers are reported as null.
static SDValue lowerFrameOrReturnAddress(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  MachineFunction &MF = DAG.getMachineFunction();
  bool IsFrame = Op.getOpcode() == ISD::FRAMEADDR;
  if (!isNullConstant(Op.getOperand(0)) ||
      (!IsFrame && ColossusABI::isVertex(MF.getFunction())))
    return DAG.getConstant(0, DL, MVT::i32);

  Register Reg = Colossus::FramePointer;
  if (IsFrame) {
    MF.getFrameInfo().setFrameAddressIsTaken(true);
  } else {
    MF.getFrameInfo().setReturnAddressIsTaken(true);
    Reg = MF.addLiveIn(Colossus::LinkRegister, &Colossus::MRRegClass);
  }
  return DAG.getCopyFromReg(DAG.getEntryNode(), DL, Reg, MVT::i32);
}

static SDValue lowerCFA(SelectionDAG &DAG) {
  MachineFrameInfo &MFI = DAG.getMachineFunction().getFrameInfo();
  return DAG.getFrameIndex(MFI.CreateFixedObject(4, 0, false), MVT::i32);
}

static SDValue lowerDynamicAlloca(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  SDValue Chain = DAG.getCALLSEQ_START(Op.getOperand(0), 0, 0, DL);
  SDValue Old = DAG.getCopyFromReg(Chain, DL, Colossus::StackPointer, MVT::i32);
  Chain = Old.getValue(1);

  SDValue New = DAG.getNode(ISD::SUB, DL, MVT::i32, Old, Op.getOperand(1));
  if (uint32_t Alignment = Op.getConstantOperandVal(2))
    New = DAG.getNode(ISD::AND, DL, MVT::i32, New,
                      DAG.getConstant(-Alignment, DL, MVT::i32));
  if (ColossusABI::checksStack(DAG.getMachineFunction().getFunction()))
    Chain = DAG.getNode(ColossusISD::CHECK_STACK, DL, MVT::Other, Chain,
                        DAG.getNode(ISD::SUB, DL, MVT::i32, Old, New));

  Chain = DAG.getCopyToReg(Chain, DL, Colossus::StackPointer, New);
  Chain = DAG.getCALLSEQ_END(Chain, 0, 0, SDValue(), DL);
  return DAG.getMergeValues({New, Chain}, DL);
}

static SDValue lowerVAStart(SDValue Op, SelectionDAG &DAG) {
  auto *Info = DAG.getMachineFunction().getInfo<ColossusMachineFunctionInfo>();
  const Value *List = cast<SrcValueSDNode>(Op.getOperand(2))->getValue();
  return DAG.getStore(Op.getOperand(0), SDLoc(Op),
                      DAG.getFrameIndex(Info->getVarArgsFrameIndex(), MVT::i32),
                      Op.getOperand(1), MachinePointerInfo(List));
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Long multiplication in 16-bit digits. With it, 64-bit products and divisions
/// by a constant need no library call.
static SDValue lowerMultiplyHigh(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  auto Apply = [&](unsigned Opcode, SDValue A, SDValue B) {
    return DAG.getNode(Opcode, DL, MVT::i32, A, B);
  };
  SDValue Sixteen = DAG.getConstant(16, DL, MVT::i32);
  auto Low = [&](SDValue V) { return DAG.getZeroExtendInReg(V, DL, MVT::i16); };
  auto High = [&](SDValue V) {
    return Apply(Op.getOpcode() == ISD::MULHS ? ISD::SRA : ISD::SRL, V,
                 Sixteen);
  };
  auto MultiplyAdd = [&](SDValue A, SDValue B, SDValue Addend) {
    return Apply(ISD::ADD, Apply(ISD::MUL, A, B), Addend);
  };

  // Each operand is used twice, and both uses must see the same value.
  SDValue A = DAG.getFreeze(Op.getOperand(0));
  SDValue B = DAG.getFreeze(Op.getOperand(1));
  SDValue Carry = Apply(ISD::SRL, Apply(ISD::MUL, Low(A), Low(B)), Sixteen);
  SDValue First = MultiplyAdd(High(A), Low(B), Carry);
  SDValue Second = MultiplyAdd(Low(A), High(B), Low(First));
  return MultiplyAdd(High(A), High(B),
                     Apply(ISD::ADD, High(First), High(Second)));
}

/// Redoes a conversion between a half and an integer with a float. Any integer
/// that a float would round is too large for a half.
static SDValue lowerHalfConversion(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  EVT VT = Op.getValueType();
  SDValue Source = Op.getOperand(0);
  if (VT == MVT::f16)
    return DAG.getFPExtendOrRound(
        DAG.getNode(Op.getOpcode(), DL, MVT::f32, Source), DL, VT);
  if (Source.getValueType() == MVT::f16)
    return DAG.getNode(Op.getOpcode(), DL, VT,
                       DAG.getFPExtendOrRound(Source, DL, MVT::f32));
  // What is left is an instruction for a word, and a call for anything wider.
  return VT == MVT::i32 || Source.getValueType() == MVT::i32 ? Op : SDValue();
}

static SDValue lowerHalfBitcast(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  SDValue Source = Op.getOperand(0);
  if (Op.getValueType() == MVT::f16)
    return DAG.getNode(ColossusISD::HALF_FROM_BITS, DL, MVT::f16,
                       DAG.getAnyExtOrTrunc(Source, DL, MVT::i32));
  if (Source.getValueType() == MVT::f16)
    return DAG.getAnyExtOrTrunc(
        DAG.getNode(ColossusISD::HALF_TO_BITS, DL, MVT::i32, Source), DL,
        MVT::i16);
  return SDValue();
}

static SDValue lowerScalarToVector(SDValue Op, SelectionDAG &DAG) {
  EVT VT = Op.getValueType();
  SDValue First = Op.getOperand(0);
  SmallVector<SDValue, 4> Lanes(VT.getVectorNumElements(),
                                DAG.getUNDEF(First.getValueType()));
  Lanes[0] = First;
  return DAG.getBuildVector(VT, SDLoc(Op), Lanes);
}

SDValue ColossusTargetLowering::LowerOperation(SDValue Op,
                                               SelectionDAG &DAG) const {
  SDLoc DL(Op);
  switch (Op.getOpcode()) {
  case ISD::GlobalAddress:
  case ISD::ExternalSymbol:
  case ISD::BlockAddress:
  case ISD::JumpTable:
  case ISD::ConstantPool:
    return DAG.getNode(ColossusISD::ADDRESS, DL, MVT::i32,
                       getTargetSymbol(Op, DAG));
  case ISD::GlobalTLSAddress:
    return lowerThreadLocal(Op, DAG);
  case ISD::FRAMEADDR:
  case ISD::RETURNADDR:
    return lowerFrameOrReturnAddress(Op, DAG);
  case ISD::EH_DWARF_CFA:
    return lowerCFA(DAG);
  case ISD::DYNAMIC_STACKALLOC:
    return lowerDynamicAlloca(Op, DAG);
  case ISD::VASTART:
    return lowerVAStart(Op, DAG);
  case ISD::LOAD:
    return lowerLoad(cast<LoadSDNode>(Op), DAG);
  case ISD::STORE:
    return lowerStore(cast<StoreSDNode>(Op), DAG);
  case ISD::ATOMIC_FENCE:
    // A tile performs accesses in order, so only the compiler needs telling.
    return DAG.getNode(ISD::MEMBARRIER, DL, MVT::Other, Op.getOperand(0));
  case ISD::MULHS:
  case ISD::MULHU:
    return lowerMultiplyHigh(Op, DAG);
  case ISD::SHL_PARTS:
  case ISD::SRL_PARTS:
  case ISD::SRA_PARTS: {
    SDValue Low, High;
    expandShiftParts(Op.getNode(), Low, High, DAG);
    return DAG.getMergeValues({Low, High}, DL);
  }
  case ISD::FP_TO_SINT:
  case ISD::FP_TO_UINT:
  case ISD::SINT_TO_FP:
  case ISD::UINT_TO_FP:
    return lowerHalfConversion(Op, DAG);
  case ISD::BITCAST:
    return lowerHalfBitcast(Op, DAG);
  case ISD::SCALAR_TO_VECTOR:
    return lowerScalarToVector(Op, DAG);
  case ISD::VSELECT:
    // The lanes of the condition serve as masks, if they are wide enough.
    return Op.getOperand(0).getValueSizeInBits() == Op.getValueSizeInBits()
               ? Op
               : SDValue();
  case ISD::EXTRACT_VECTOR_ELT:
    // A lane chosen at run time is read from a copy on the stack.
    return isa<ConstantSDNode>(Op.getOperand(1)) ? Op : SDValue();
  default:
    llvm_unreachable("operation has no custom lowering");
  }
}

void ColossusTargetLowering::ReplaceNodeResults(
    SDNode *N, SmallVectorImpl<SDValue> &Results, SelectionDAG &DAG) const {
  SDValue Op(N, 0);
  if (SDValue Result = LowerOperation(Op, DAG); Result && Result != Op)
    Results.push_back(Result);
}

//===----------------------------------------------------------------------===//
// Pseudo-instructions that need a block or a stack slot
//===----------------------------------------------------------------------===//

static MachineBasicBlock *emitSelect(MachineInstr &MI, MachineBasicBlock *Head,
                                     const TargetInstrInfo &TII) {
  MachineFunction &MF = *Head->getParent();
  MachineBasicBlock *IfFalse =
      MF.CreateMachineBasicBlock(Head->getBasicBlock());
  MachineBasicBlock *Tail = MF.CreateMachineBasicBlock(Head->getBasicBlock());
  for (MachineBasicBlock *Block : {Tail, IfFalse}) {
    MF.insert(std::next(Head->getIterator()), Block);
    Block->setCallFrameSize(TII.getCallFrameSizeAt(MI));
  }
  Tail->splice(Tail->end(), Head, std::next(MI.getIterator()), Head->end());
  Tail->transferSuccessorsAndUpdatePHIs(Head);
  Head->addSuccessor(IfFalse);
  Head->addSuccessor(Tail);
  IfFalse->addSuccessor(Tail);

  const DebugLoc &DL = MI.getDebugLoc();
  BuildMI(Head, DL, TII.get(Colossus::BRNZ_mt))
      .add(MI.getOperand(1))
      .addMBB(Tail);
  BuildMI(*Tail, Tail->begin(), DL, TII.get(TargetOpcode::PHI),
          MI.getOperand(0).getReg())
      .addReg(MI.getOperand(2).getReg())
      .addMBB(Head)
      .addReg(MI.getOperand(3).getReg())
      .addMBB(IfFalse);
  return Tail;
}

static void emitMoveToAux(MachineInstr &MI, MachineBasicBlock &MBB,
                          const TargetInstrInfo &TII) {
  MachineFunction &MF = *MBB.getParent();
  int Slot = MF.getInfo<ColossusMachineFunctionInfo>()->getMoveFrameIndex(
      MF.getFrameInfo());
  TII.storeRegToStackSlot(MBB, MI, MI.getOperand(1).getReg(), false, Slot,
                          &Colossus::MRRegClass, nullptr, Register());
  MI.getPrevNode()->setDebugLoc(MI.getDebugLoc());
  TII.loadRegFromStackSlot(MBB, MI, MI.getOperand(0).getReg(), Slot,
                           &Colossus::ARRegClass, nullptr, Register());
  MI.getPrevNode()->setDebugLoc(MI.getDebugLoc());
}

MachineBasicBlock *ColossusTargetLowering::EmitInstrWithCustomInserter(
    MachineInstr &MI, MachineBasicBlock *MBB) const {
  const TargetInstrInfo &TII = *Subtarget.getInstrInfo();
  switch (MI.getOpcode()) {
  case Colossus::SELECT_A:
  case Colossus::SELECT_PAIR:
    MBB = emitSelect(MI, MBB, TII);
    break;
  case Colossus::MTOA:
    emitMoveToAux(MI, *MBB, TII);
    break;
  default:
    llvm_unreachable("instruction has no custom inserter");
  }
  MI.eraseFromParent();
  return MBB;
}

void ColossusTargetLowering::finalizeLowering(MachineFunction &MF) const {
  // The reserved registers depend on this.
  MF.getFrameInfo().computeMaxCallFrameSize(MF);
  TargetLowering::finalizeLowering(MF);
}
