//===-- ColossusISelLoweringBuiltins.cpp ----------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Makes instructions of the builtins that are still calls.

#include "ColossusBuiltins.h"
#include "ColossusISelLowering.h"
#include "ColossusSubtarget.h"

using namespace llvm;
using namespace llvm::Colossus;

// The numbers of control registers, which are the same on every CPU.
static constexpr unsigned WorkerStatus = 0x01, TileId = 0x03;
static constexpr unsigned CountLow = 0x60, CountHigh = 0x61;
static constexpr unsigned WorkerIdMask = 7;

namespace {
class BuiltinLowering {
public:
  BuiltinLowering(const ColossusBuiltin &Builtin,
                  TargetLowering::CallLoweringInfo &CLI)
      : Builtin(Builtin), DAG(CLI.DAG), DL(CLI.DL), Args(CLI.OutVals),
        Chain(CLI.Chain) {}

  /// The result, of type VT. For a builtin with none, VT is MVT::Other.
  SDValue lower(MVT VT);
  SDValue getChain() const { return Chain; }

private:
  SDValue emit(unsigned Opcode, MVT VT, ArrayRef<SDValue> Operands) {
    return SDValue(DAG.getMachineNode(Opcode, DL, VT, Operands), 0);
  }
  SDValue emitInOrder(unsigned Opcode, MVT VT, SmallVector<SDValue> Operands);
  SDValue emitOwnInstruction(MVT VT);
  SDValue emitForEachWord();
  SDValue emitClasses(MVT VT);
  SDValue getImmediate(unsigned Value) {
    return DAG.getTargetConstant(Value, DL, MVT::i32);
  }
  SDValue read(Register Reg) {
    return DAG.getCopyFromReg(DAG.getEntryNode(), DL, Reg, MVT::i32);
  }

  const ColossusBuiltin &Builtin;
  SelectionDAG &DAG;
  const SDLoc &DL;
  ArrayRef<SDValue> Args;
  SDValue Chain;
};
} // namespace

SDValue BuiltinLowering::emitInOrder(unsigned Opcode, MVT VT,
                                     SmallVector<SDValue> Operands) {
  Operands.push_back(Chain);
  SDNode *Node = DAG.getMachineNode(
      Opcode, DL,
      VT == MVT::Other ? DAG.getVTList(VT) : DAG.getVTList(VT, MVT::Other),
      Operands);
  Chain = SDValue(Node, Node->getNumValues() - 1);
  return SDValue(Node, 0);
}

/// Words move between the register files as the instruction needs.
SDValue BuiltinLowering::emitOwnInstruction(MVT VT) {
  const MCInstrDesc &Desc =
      DAG.getSubtarget().getInstrInfo()->get(Builtin.Opcode);
  auto GetType = [](const MCOperandInfo &Operand, EVT Given) {
    bool Moves = Operand.RegClass == ARRegClassID && Given == MVT::i32;
    return Moves ? MVT::f32 : Given.getSimpleVT();
  };

  SmallVector<SDValue> Operands;
  const SDValue *Next = Args.begin();
  for (const MCOperandInfo &Operand :
       Desc.operands().drop_front(Desc.getNumDefs())) {
    if (Operand.RegClass < 0) {
      unsigned Constant = Args.back()->getAsZExtVal();
      Operands.push_back(getImmediate(
          Builtin.isUpperRegisterAccess() ? Constant & 0xff : Constant));
      continue;
    }
    SDValue Value = *Next++;
    Operands.push_back(
        DAG.getBitcast(GetType(Operand, Value.getValueType()), Value));
  }

  if (VT == MVT::Other)
    return emitInOrder(Builtin.Opcode, VT, Operands);
  MVT ResultVT = GetType(Desc.operands().front(), VT);
  return DAG.getBitcast(VT,
                        Builtin.Effect == ColossusBuiltin::Pure
                            ? emit(Builtin.Opcode, ResultVT, Operands)
                            : emitInOrder(Builtin.Opcode, ResultVT, Operands));
}

SDValue BuiltinLowering::emitForEachWord() {
  SmallVector<SDValue, 2> Words;
  DAG.ExtractVectorElements(DAG.getBitcast(MVT::v2f32, Args[0]), Words);
  for (SDValue &Word : Words)
    Word = emit(Builtin.Opcode, MVT::f32, Word);
  return DAG.getBitcast(Args[0].getValueType(),
                        DAG.getBuildVector(MVT::v2f32, DL, Words));
}

/// The instruction gives a byte for each lane, and the builtin a short.
SDValue BuiltinLowering::emitClasses(MVT VT) {
  SDValue Bytes[] = {emitOwnInstruction(MVT::i32), read(Zero)};
  SDValue Low = emit(SHUF8X8LO_mmm, MVT::v2i16, Bytes);
  if (VT == MVT::v2i16)
    return Low;
  return DAG.getNode(ISD::CONCAT_VECTORS, DL, VT, Low,
                     emit(SHUF8X8HI_mmm, MVT::v2i16, Bytes));
}

SDValue BuiltinLowering::lower(MVT VT) {
  switch (Builtin.ID) {
  case ColossusBuiltin::get_vertex_base:
    return read(M13);
  case ColossusBuiltin::get_worker_id:
    return DAG.getNode(ISD::AND, DL, VT,
                       emit(GET_mz, VT, getImmediate(WorkerStatus)),
                       DAG.getConstant(WorkerIdMask, DL, VT));
  case ColossusBuiltin::get_tile_id:
    return emit(GET_mz, VT, getImmediate(TileId));
  case ColossusBuiltin::get_scount_l:
    return emitInOrder(GET_mz, VT, {getImmediate(CountLow)});
  case ColossusBuiltin::get_scount_u:
    return emitInOrder(GET_mz, VT, {getImmediate(CountHigh)});
  case ColossusBuiltin::is_worker_mode:
    // The runtime tells the contexts apart in the same way.
    return DAG.getSetCC(DL, VT, read(WorkerBase), DAG.getConstant(0, DL, VT),
                        ISD::SETNE);
  case ColossusBuiltin::urand64:
    return DAG.getBitcast(MVT::v2i32, emitOwnInstruction(MVT::v2f32));
  case ColossusBuiltin::urand_f16:
    return emit(F16V2SUFROMUI_aa, VT, emitOwnInstruction(MVT::f32));
  case ColossusBuiltin::urand_f32:
    return emit(F32SUFROMUI_aa, VT, emitOwnInstruction(MVT::f32));
  case ColossusBuiltin::f32v2axpy:
    // As in Graphcore's compiler, $TAS scales the second argument.
    return emitInOrder(Builtin.Opcode, VT, {Args[1], Args[0]});
  case ColossusBuiltin::f32v2class:
  case ColossusBuiltin::f16v2class:
  case ColossusBuiltin::f16v4class:
    return emitClasses(VT);
  case ColossusBuiltin::f16sigm:
  case ColossusBuiltin::f16tanh:
    return emit(Builtin.Opcode, VT,
                DAG.getSplatBuildVector(MVT::v2f16, DL, Args[0]));
  case ColossusBuiltin::f16v4sigm:
  case ColossusBuiltin::f16v4tanh:
  case ColossusBuiltin::f32v2sigm:
  case ColossusBuiltin::f32v2tanh:
    return emitForEachWord();
  default:
    return emitOwnInstruction(VT);
  }
}

SDValue
ColossusTargetLowering::lowerBuiltin(CallLoweringInfo &CLI,
                                     SmallVectorImpl<SDValue> &InVals) const {
  const ColossusBuiltin *Builtin =
      CLI.CB ? ColossusBuiltin::find(*CLI.CB) : nullptr;
  if (!Builtin)
    return SDValue();

  BuiltinLowering Lowering(*Builtin, CLI);
  SDValue Result =
      Lowering.lower(CLI.Ins.empty() ? MVT::Other : CLI.Ins.front().VT);
  if (CLI.Ins.size() == 1)
    InVals.push_back(Result);
  else if (CLI.Ins.size() == 2)
    CLI.DAG.ExtractVectorElements(Result, InVals);
  return Lowering.getChain();
}
