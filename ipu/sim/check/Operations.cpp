//===-- Operations.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Operations.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/isa/PackedAddresses.h"
#include "llvm/ADT/StringSwitch.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static Operation::RoleKind findRole(StringRef Name) {
  return StringSwitch<Operation::RoleKind>(Name)
      .StartsWith("ld", Operation::Memory)
      .StartsWith("st", Operation::Memory)
      .Cases("brz", "brnz", "brneg", "brpos", "brnzdec", "rpt",
             Operation::Branch)
      .Case("call", Operation::Call)
      .Case("br", Operation::Jump)
      .StartsWith("run", Operation::Launch)
      .StartsWith("exit", Operation::Exit)
      .Case("sync", Operation::Sync)
      .Case("trap", Operation::Trap)
      .Case("get", Operation::Get)
      .Default(Operation::Compute);
}

static Operation::FlowKind findFlow(StringRef Name) {
  return StringSwitch<Operation::FlowKind>(Name)
      .Cases("bitrev8", "swap8", "atom", "tapack", Operation::Permute)
      .StartsWith("sort", Operation::Permute)
      .StartsWith("shuf", Operation::Permute)
      .StartsWith("roll", Operation::Permute)
      .StartsWith("andc", Operation::AndNot)
      .StartsWith("and", Operation::And)
      .StartsWith("or", Operation::Or)
      .Cases("xor", "xnor", Operation::Xor)
      .Cases("not", "not64", "f32v2rmask", "f16v4rmask", Operation::Copy)
      .Case("add", Operation::Add)
      .Case("sub", Operation::Subtract)
      .Case("mul", Operation::Multiply)
      .Case("min", Operation::Min)
      .Case("max", Operation::Max)
      .Case("abs", Operation::Abs)
      .Case("shl", Operation::ShiftLeft)
      .Case("shr", Operation::ShiftRight)
      .Case("shrs", Operation::ShiftSigned)
      .Cases("cmpeq", "cmpne", Operation::Equal)
      .Case("cmpslt", Operation::LessSigned)
      .Case("cmpult", Operation::LessUnsigned)
      .Case("clz", Operation::LeadingZeros)
      .Cases("popc", "cms", Operation::CountBits)
      .Case("movz", Operation::Select)
      .Case("uput", Operation::PutUpper)
      .EndsWith("grand", Operation::Fresh)
      .EndsWith("acc", Operation::Accumulate)
      .EndsWith("mac", Operation::Accumulate)
      .EndsWith("aop", Operation::Accumulate)
      .EndsWith("axpy", Operation::Accumulate)
      .EndsWith("mix", Operation::Accumulate)
      .EndsWith("gina", Operation::Accumulate)
      .EndsWith("clamp", Operation::Lanes)
      .EndsWith("amp", Operation::Accumulate)
      .EndsWith("slic", Operation::Accumulate)
      .StartsWith("f", Operation::Lanes)
      .Default(Operation::Fresh);
}

/// Takes apart a name such as `ldb16step` or `ld64a32pace`.
static void describeMemory(StringRef Name, Operation &O) {
  O.IsStore = Name.starts_with("st");
  O.Mode = StringSwitch<Operation::AddressMode>(Name)
               .Case("stm32", Operation::ShortOffset)
               .Case("stm32step", Operation::ShortStep)
               .EndsWith("step", Operation::Step)
               .EndsWith("pace", Operation::Pace)
               .StartsWith("ldd16", Operation::DeltaList)
               .Case("ld64a32", Operation::DenseAndSparse)
               .EndsWith("putcs", Operation::Weights)
               .Default(Operation::Offset);
  O.Widen = Name.starts_with("lds") ? Operation::Sign
            : Name.contains("b16") || Name.contains("ldb8")
                ? Operation::Broadcast
                : Operation::Zero;
  // The last number in the name is the width.
  constexpr StringLiteral Digits = "0123456789";
  StringRef Width = Name.take_front(Name.find_last_of(Digits) + 1);
  unsigned Bits = 0;
  Width.substr(Width.find_last_not_of(Digits) + 1).getAsInteger(10, Bits);
  O.Size = Bits / 8;
  if (!O.Form->Operands.back().numRegisters())
    O.Constant = O.Form->Operands.back();
}

/// Takes apart a name such as `f16v4add` or `f32v2tof16`.
static void describeFloats(StringRef Name, Operation &O) {
  unsigned Bits = 0, Lanes = 1;
  Name = Name.drop_front();
  Name.consumeInteger(10, Bits);
  if (Name.consume_front("v"))
    Name.consumeInteger(10, Lanes);

  Operation::Shape &S = O.Floats;
  S.Fold = Name == "sum" || Name == "maxc" ? 2 : 1;
  S.NumLanes = Lanes / S.Fold;
  S.SharesLast = Name == "clamp";
  for (auto [N, Operand] : enumerate(O.Form->Operands))
    S.Bits[N] = Operand.numRegisters() ? Bits : 0;
  // A matrix instruction names the sizes of its partial sums and results.
  if (Name.starts_with("siso") || Name.starts_with("siho"))
    S.Bits[2] = 32;
  if (Name.starts_with("hiho"))
    S.Bits[2] = 16;
  S.Bits[0] = StringSwitch<unsigned>(Name)
                  .Cases("tof32", "sum", 32)
                  .StartsWith("siso", 32)
                  .StartsWith("siho", 16)
                  .StartsWith("hiho", 16)
                  .Case("tof16", 16)
                  .Cases("tof8", "class", 8)
                  .Default(S.Bits[0]);
  O.MakesFloats = !Name.starts_with("cmp") && !Name.ends_with("i32") &&
                  !Name.ends_with("stacc") && Name != "class";
}

static Operation describe(const InstructionForm &Form) {
  Operation O;
  O.Form = &Form;
  O.Role = findRole(Form.Mnemonic);
  O.Flow = findFlow(Form.Mnemonic);
  for (auto [Mask, Operand] : zip(O.Registers, Form.Operands))
    Mask = (1 << Operand.numRegisters()) - 1;
  if (O.Role == Operation::Memory)
    describeMemory(Form.Mnemonic, O);
  if (O.Flow == Operation::Lanes || O.Flow == Operation::Accumulate)
    describeFloats(Form.Mnemonic, O);
  return O;
}

const std::array<Operation, NumOpcodes> &Operation::all() {
  static const std::array<Operation, NumOpcodes> Table = [] {
    std::array<Operation, NumOpcodes> All;
    transform(getInstructionForms(), All.begin(), describe);
    return All;
  }();
  return Table;
}

static Access load(uint32_t Address, unsigned Size, unsigned Place,
                   Operation::Widening Widen = Operation::Zero) {
  return {Address, uint8_t(Size), false, uint8_t(Place), Widen};
}

static Access store(uint32_t Address, unsigned Size, unsigned Place) {
  return {Address, uint8_t(Size), true, uint8_t(Place), Operation::Zero};
}

static Accesses getPacedAccesses(const Operation &O, const Op &I,
                                 const RegisterValues &Regs) {
  unsigned Pair = I.Source[O.IsStore ? 1 : 2];
  auto Packed = bit_cast<PackedAddresses>(Make_64(Regs[Pair + 1], Regs[Pair]));
  uint32_t Second = Packed.get(PackedAddresses::SecondLoad);
  uint32_t To = Packed.get(PackedAddresses::Store);
  if (O.IsStore)
    return {store(To, 8, I.Source[0])};

  Access First =
      load(Packed.get(PackedAddresses::FirstLoad), 8, I.Destination[0]);
  if (O.Form->Operands[1].IsWritten)
    return {First, load(Second, O.Size, I.Destination[1], O.Widen)};
  if (O.Form->Operands[0].numRegisters() == 2)
    return {First, store(To, 8, I.Source[1])};
  return {First, load(Second, 8, I.Destination[0] + 2),
          store(To, 8, I.Source[1])};
}

Accesses sim::getAccesses(const Tile &T, const Operation &O, const Op &I,
                          const RegisterValues &Regs) {
  auto Get = [&](unsigned N) { return Regs[I.Source[N]]; };
  switch (O.Mode) {
  case Operation::Offset:
  case Operation::Step:
    return {getPlainAccess(O, I, Regs)};
  case Operation::ShortOffset:
    return {store(Get(1) + 4 * Get(2), 4, I.Source[0])};
  case Operation::ShortStep:
    return {store(Get(1), 4, I.Source[0])};
  case Operation::Pace:
    return getPacedAccesses(O, I, Regs);
  case Operation::DeltaList: {
    bool TakesTwo = O.Form->Op == Opcode::LDD16V2A32_ammm;
    return {load(Get(2) + (TakesTwo ? Get(3) >> 16 : Get(3) & 0xffff), O.Size,
                 I.Destination[0], O.Widen),
            load(Get(1), TakesTwo ? 4 : 2, I.Destination[3])};
  }
  case Operation::DenseAndSparse:
    return {load(Get(2) + (Get(3) & 0xffff), 4, I.Destination[0] + 1),
            load(Get(1), 8, I.Destination[0] + 2)};
  case Operation::Weights:
    return {load(T.Csr[scsr::CCCSLOAD], O.Size, Context::Sink)};
  }
  llvm_unreachable("unknown address mode");
}

std::optional<unsigned> sim::simulate(Tile &T, Context &Scratch, const Op &I) {
  // A handler looks at the Op after its own.
  Op Ops[] = {I, I};
  Ops[0].Destination[0] = Context::Sink;
  if (getDefinition(Opcode(I.Form))(T, Scratch, Ops, 1))
    return std::nullopt;
  return Context::Sink;
}
