//===-- ColossusISelDAGToDAG.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Colossus.h"
#include "ColossusTargetMachine.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAGISel.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-isel"
#define PASS_NAME "Colossus instruction selection"

static uint32_t getConstantBits(const ConstantSDNode *N) {
  return N->getZExtValue();
}

static uint32_t getConstantBits(const ConstantFPSDNode *N) {
  return N->getValueAPF().bitcastToAPInt().getZExtValue();
}

namespace {
class ColossusDAGToDAGISel : public SelectionDAGISel {
public:
  using SelectionDAGISel::SelectionDAGISel;

  void Select(SDNode *N) override;
  bool SelectInlineAsmMemoryOperand(const SDValue &Address,
                                    InlineAsm::ConstraintCode,
                                    std::vector<SDValue> &Operands) override {
    Operands.push_back(Address);
    return false;
  }

private:
  bool selectAddress(SDValue Address, int64_t Size, SDValue &Base,
                     SDValue &Delta, SDValue &Offset);
  template <int64_t Size>
  bool selectAddress(SDValue Address, SDValue &Base, SDValue &Delta,
                     SDValue &Offset) {
    return selectAddress(Address, Size, Base, Delta, Offset);
  }

#include "ColossusGenDAGISel.inc"
};

class ColossusDAGToDAGISelLegacy : public SelectionDAGISelLegacy {
public:
  static char ID;
  ColossusDAGToDAGISelLegacy(ColossusTargetMachine &TM, CodeGenOptLevel Level)
      : SelectionDAGISelLegacy(
            ID, std::make_unique<ColossusDAGToDAGISel>(TM, Level)) {}
};
} // namespace

char ColossusDAGToDAGISelLegacy::ID = 0;
INITIALIZE_PASS(ColossusDAGToDAGISelLegacy, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusISelDag(ColossusTargetMachine &TM,
                                          CodeGenOptLevel OptLevel) {
  return new ColossusDAGToDAGISelLegacy(TM, OptLevel);
}

/// Splits Address into Base + Delta + Size * Offset, which always succeeds.
bool ColossusDAGToDAGISel::selectAddress(SDValue Address, int64_t Size,
                                         SDValue &Base, SDValue &Delta,
                                         SDValue &Offset) {
  int64_t Bytes = 0;
  Base = Address;
  if (CurDAG->isBaseWithConstantOffset(Address)) {
    int64_t Value = Address.getConstantOperandAPInt(1).getSExtValue();
    if (Value % Size == 0 && isUInt<12>(Value / Size)) {
      Bytes = Value;
      Base = Address.getOperand(0);
    }
  }
  Offset = CurDAG->getTargetConstant(Bytes / Size, SDLoc(Address), MVT::i32);
  Delta = CurDAG->getRegister(Colossus::Zero, MVT::i32);

  if (auto *Slot = dyn_cast<FrameIndexSDNode>(Base)) {
    // Frame lowering counts on an aligned access within the slot.
    const MachineFrameInfo &MFI = MF->getFrameInfo();
    int Index = Slot->getIndex();
    if (MFI.getObjectAlign(Index) >= uint64_t(Size) &&
        Bytes < MFI.getObjectSize(Index))
      Base = CurDAG->getTargetFrameIndex(Index, MVT::i32);
  } else if (Base.getOpcode() == ISD::ADD) {
    Delta = Base.getOperand(1);
    Base = Base.getOperand(0);
  }
  return true;
}

void ColossusDAGToDAGISel::Select(SDNode *N) {
  if (N->isMachineOpcode()) {
    N->setNodeId(-1);
    return;
  }

  SDLoc DL(N);
  if (N->getOpcode() == ISD::FrameIndex) {
    int Index = cast<FrameIndexSDNode>(N)->getIndex();
    CurDAG->SelectNodeTo(N, Colossus::ADD_mms, MVT::i32,
                         CurDAG->getTargetFrameIndex(Index, MVT::i32),
                         CurDAG->getTargetConstant(0, DL, MVT::i32));
    return;
  }
  if (N->getOpcode() == ISD::Constant && isNullConstant(SDValue(N, 0))) {
    ReplaceNode(N, CurDAG
                       ->getCopyFromReg(CurDAG->getEntryNode(), DL,
                                        Colossus::Zero, MVT::i32)
                       .getNode());
    return;
  }
  if (N->getOpcode() == ISD::INTRINSIC_W_CHAIN &&
      N->getConstantOperandVal(1) == Intrinsic::loop_decrement_reg &&
      isOneConstant(N->getOperand(3))) {
    // It has a chain only to keep the optimizer away.
    SDNode *Decrement = CurDAG->getMachineNode(
        Colossus::LOOP_DEC, DL, MVT::i32, N->getOperand(2),
        CurDAG->getTargetConstant(-1, DL, MVT::i32));
    ReplaceUses(SDValue(N, 0), SDValue(Decrement, 0));
    ReplaceUses(SDValue(N, 1), N->getOperand(0));
    CurDAG->RemoveDeadNode(N);
    return;
  }
  SelectCode(N);
}
