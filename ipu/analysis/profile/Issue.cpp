//===-- Issue.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/Issue.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/ADT/STLExtras.h"

using namespace ipu;
using namespace llvm;

Issue::Issue(const Image &Program, uint32_t Address) {
  uint32_t Word = getCodeWord(Program, Address);
  End = Address + getIssueSize(Word);
  if (holdsCode(Program, Address) && !isSendPicP(Word))
    Main = decode(Word);
  if (startsBundle(Word))
    Aux = decode(getCodeWord(Program, Address + 4));
}

uint32_t Issue::getTarget() const {
  if (!is(InstructionRole::Branch) && !is(InstructionRole::Jump))
    return 0;
  return Main->Operands[Main->Form->Operands.size() - 1];
}

// They set a register that always reads 0.
bool ipu::isPadding(const Instruction &I) {
  return I.Form->Computes == Formula::Constant && I.Operands[0] == mreg::Zero;
}

bool Issue::isFull() const {
  return Main && Aux && !isPadding(*Main) && !isPadding(*Aux);
}

const Instruction *Issue::getArithmetic() const {
  const std::optional<Instruction> &Last = Aux ? Aux : Main;
  return Last && ipu::countFlops(*Last->Form) ? &*Last : nullptr;
}

unsigned Issue::countFlops() const {
  const Instruction *I = getArithmetic();
  return I ? ipu::countFlops(*I->Form) : 0;
}

unsigned ipu::countFlops(const InstructionForm &Form) {
  const unsigned Lanes = Form.InputLanes;
  // Each unit multiplies every lane by a weight, and adds the products up.
  constexpr unsigned UnitsPerSet = 8;
  switch (Form.Op) {
  case Opcode::F32SIGM_aa:
  case Opcode::F32TANH_aa:
  case Opcode::F16V2SIGM_aa:
  case Opcode::F16V2TANH_aa:
    return Lanes;
  case Opcode::F32MAC_aa:
  case Opcode::F32V2MAC_pp:
  case Opcode::F32V2AXPY_ppp:
  case Opcode::F32V4SQACC_q:
  case Opcode::F16V2CMAC_aa:
  case Opcode::F16V4CMAC_pp:
  case Opcode::F16V8SQACC_q:
    return 2 * Lanes;
  case Opcode::F16V4MIX_ppp:
    return 3 * Lanes;
  case Opcode::F32V2AOP_ppz:
    return 2 * Lanes * Lanes;
  case Opcode::F32SISOV2AMP_papz:
  case Opcode::F32SISOV2SLIC_papz:
  case Opcode::F16V4HIHOV4AMP_pppz:
  case Opcode::F16V4HIHOV4SLIC_pppz:
  case Opcode::F8V8HIHOV4AMP_pppz:
  case Opcode::F8V8HIHOV4SLIC_pppz:
    return 2 * Lanes * 2 * UnitsPerSet;
  default:
    break;
  }
  if (Form.Computes == Formula::MatrixProduct)
    return 2 * Lanes * UnitsPerSet;
  if (Form.Computes == Formula::Sum)
    return Form.is(InstructionRole::Float) ? Lanes - Form.ResultLanes : Lanes;
  return Form.Computes >= Formula::FloatAdd && Form.Computes <= Formula::Log2
             ? Lanes
             : 0;
}

LaneType ipu::getPrecision(const InstructionForm &Form) {
  for (const OperandInfo &Operand : Form.Operands)
    if (!Operand.IsWritten && Operand.Element != LaneType::None)
      return Operand.Element;
  return LaneType::None;
}

unsigned ipu::getPeakFlops(const Architecture &Arch, LaneType Precision,
                           bool WithMatrices) {
  unsigned Most = 0;
  for (const InstructionForm &Form : getInstructionForms())
    if (Form.existsOn(Arch) && getPrecision(Form) == Precision &&
        (WithMatrices || Form.is(InstructionRole::Float)))
      Most = std::max(Most, countFlops(Form));
  return Most;
}
