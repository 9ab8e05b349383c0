//===-- Operations.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Operations.h"
#include "ipu/sim/isa/Define.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// Access \p N of \p I, with all that its form says folded in.
template <Opcode Code, unsigned N>
[[gnu::flatten]] static Access getAccess(const Op &I,
                                         const RegisterValues &Regs) {
  static constexpr const InstructionForm &Form =
      sim::detail::Forms[unsigned(Code)];
  if (N >= Form.Accesses.size() || Form.Accesses[N].loadsWeights())
    llvm_unreachable("the operands give no such access");
  const AccessInfo &Info = Form.Accesses[N];
  auto Read = [&](const OperandPart &Part,
                  unsigned Register) __attribute__((always_inline)) {
    const OperandInfo &Operand = Form.Operands[Part.Operand];
    return Operand.numRegisters() ? Regs[I.Source[Part.Operand] + Register]
                                  : Operand.extract(I.Word);
  };
  unsigned Place = (Info.IsStore ? I.Source : I.Destination)[Info.Data];
  return {Info.getAddress(Read), Info.Size, Info.IsStore,
          uint8_t(Place + Info.DataOffset), Info.Widen};
}

template <Opcode Code> static void specialize(Operation &O) {
  constexpr const InstructionForm &Form = sim::detail::Forms[unsigned(Code)];
  if constexpr (Form.is(InstructionRole::Memory))
    O.GetAccess = {getAccess<Code, 0>, getAccess<Code, 1>, getAccess<Code, 2>};
}

static Operation describe(const InstructionForm &Form) {
  using Role = InstructionRole;
  Operation O;
  O.Form = &Form;
  O.Role = Form.Role;
  O.IsQuiet = is_contained(
      {Role::Compute, Role::Float, Role::Accumulate, Role::Branch, Role::Jump},
      Form.Role);
  O.IsPlainAccess = Form.getSimpleAccess() && Form.Operands.size() == 4;
  O.IsFollowed = Form.Lane == Lane::Main &&
                 is_contained({Role::Call, Role::JumpIndirect, Role::Launch,
                               Role::Exit, Role::Sync, Role::Trap, Role::Get},
                              Form.Role);
  O.MakesFloats =
      (Form.is(Role::Float) || Form.is(Role::Accumulate)) &&
      none_of(Form.Operands, std::mem_fn(&OperandInfo::holdsIntegers));
  O.UsesAccumulators = Form.is(Role::Accumulate) ||
                       (Form.is(Role::Put) && Form.Lane == Lane::Aux);
  for (auto [All, Read, Written, Operand] :
       zip(O.Registers, O.Read, O.Written, Form.Operands)) {
    All = (1 << Operand.numRegisters()) - 1;
    Read = Operand.IsRead ? All : 0;
    Written = Operand.IsWritten ? All : 0;
  }
  return O;
}

const std::array<Operation, NumOpcodes> &Operation::all() {
  static const std::array<Operation, NumOpcodes> Table = [] {
    std::array<Operation, NumOpcodes> All;
    transform(getInstructionForms(), All.begin(), describe);
#define IPU_OPCODE(Name, Mnemonic)                                             \
  specialize<Opcode::Name>(All[unsigned(Opcode::Name)]);
#include "ipu/arch/Instructions.inc"
    return All;
  }();
  return Table;
}

Accesses sim::getAccesses(const Tile &T, const Operation &O, const Op &I,
                          const RegisterValues &Regs) {
  Accesses All;
  for (auto [Info, Get] : zip_first(O.Form->Accesses, O.GetAccess))
    All.push_back(Info.loadsWeights()
                      ? Access{T.Csr[scsr::CCCSLOAD], Info.Size, Info.IsStore,
                               Context::Sink, Info.Widen}
                      : Get(I, Regs));
  return All;
}

std::optional<unsigned> sim::simulate(Tile &T, Context &Scratch, const Op &I) {
  // A handler looks at the Op after its own.
  Op Ops[] = {I, I};
  Ops[0].Destination[0] = Context::Sink;
  if (getDefinition(Opcode(I.Form))(T, Scratch, Ops, 1))
    return std::nullopt;
  return Context::Sink;
}
