//===-- Core.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/sim/Core.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringMap.h"

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

Bits test::halves(ArrayRef<double> Lanes) {
  std::vector<uint16_t> Codes;
  for (double X : Lanes) {
    APFloat Value(X);
    bool Inexact;
    Value.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &Inexact);
    Codes.push_back(Value.bitcastToAPInt().getZExtValue());
  }
  return halfBits(Codes);
}

std::vector<const InstructionForm *> test::formsOf(StringRef Mnemonic) {
  std::vector<const InstructionForm *> Forms;
  for (const InstructionForm &Form : getInstructionForms())
    if (Form.Mnemonic == Mnemonic)
      Forms.push_back(&Form);
  if (Forms.empty())
    throw std::invalid_argument(Mnemonic.str());
  return Forms;
}

const InstructionForm &test::plainFormOf(StringRef Mnemonic) {
  static StringMap<const InstructionForm *> Found;
  const InstructionForm *&Plain = Found[Mnemonic];
  auto Oddities = [](const InstructionForm *Form) {
    return count_if(Form->Operands, [](const OperandInfo &Operand) {
      return Operand.Kind >= OperandKind::ABroadcast;
    });
  };
  if (!Plain)
    for (const InstructionForm *Form : formsOf(Mnemonic))
      if (!Plain || Oddities(Form) < Oddities(Plain))
        Plain = Form;
  return *Plain;
}

Core::Core(ArchKind Kind)
    : Tile(std::make_shared<sim::SharedImage>(Architecture::get(Kind), nullptr),
           0, {}, Simulator::Engine::Sim),
      Worker(Tile.Contexts[1]) {}

Bits Core::run(const InstructionForm &Form, ArrayRef<Bits> Inputs) {
  sim::Context &C =
      Form.is(InstructionForm::Worker) ? Worker : Tile.getSupervisor();
  std::array<uint32_t, MaxOperands> Fields;
  unsigned NextMain = 0, NextAux = 0, Input = 0, N = 0;
  for (const OperandInfo &Operand : Form.Operands) {
    Bits Value = Operand.IsRead ? Inputs[Input++] : ~Bits(0) / 0xff * 0xa5;
    Fields[N] = Value;
    Operands[N] = {};
    if (unsigned Count = Operand.numRegisters()) {
      unsigned &Next = Operand.isMain() ? NextMain : NextAux;
      Fields[N] = alignTo(Next, Count);
      Next = Fields[N] + Count;
      unsigned File = Operand.isMain() ? 0 : sim::Context::FirstAux;
      Operands[N] = {&C.Regs[File + Fields[N]], Count};
      std::memcpy(Operands[N].data(), &Value, 4 * Count);
    }
    ++N;
  }
  if (Input != Inputs.size())
    throw std::invalid_argument(Form.Mnemonic.str());
  Fault = Tile.inject(C, encode(Form.Op, ArrayRef(Fields.data(), N)));
  return operand(0);
}

Bits Core::operand(unsigned N) const { return words(Operands[N]); }

uint32_t Core::takeFlags() { return std::exchange(Worker.Float.Status, 0); }

void Core::store(uint32_t Address, Bits Value, unsigned Size) {
  Tile.Mem.write(Address, {reinterpret_cast<uint8_t *>(&Value), Size});
}

Bits Core::load(uint32_t Address, unsigned Size) const {
  Bits Value = 0;
  Tile.Mem.read(Address, {reinterpret_cast<uint8_t *>(&Value), Size});
  return Value;
}
