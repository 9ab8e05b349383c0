//===-- Instructions.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_INSTRUCTIONS_H
#define IPU_ARCH_INSTRUCTIONS_H

#include "ipu/arch/Accesses.h"
#include "ipu/arch/Architecture.h"
#include "ipu/arch/Registers.h"
#include <array>
#include <optional>

namespace ipu {

/// One encoding of one mnemonic, named with a letter for each operand:
/// ADD_mms is `add $mD, $mA, s16`.
enum class Opcode : uint16_t {
#define IPU_OPCODE(Name, Mnemonic) Name,
#include "ipu/arch/Instructions.inc"
};

constexpr unsigned MaxOperands = 5;

/// Set in both words of a bundle: main instruction, then auxiliary.
constexpr uint32_t BundleBit = 1u << 31;

enum class Lane : uint8_t { Main, Aux };

enum class OperandKind : uint8_t {
  M,
  MPair,
  A,
  APair,
  AQuad,
  /// An $a register whose word, low half or high half feeds every element.
  ABroadcast,
  ABroadcastLow,
  ABroadcastHigh,
  Unsigned,
  Signed,
  /// A constant whose low 20 bits are zero.
  High12,
  /// A code address.
  Target,
};

/// What each lane of an operand holds, if a floating-point instruction divides
/// it into lanes.
enum class LaneType : uint8_t { None, F8, F16, F32, I8, I16, I32 };

struct OperandInfo {
  OperandKind Kind;
  bool IsRead;
  bool IsWritten;
  /// The field holds the value shifted right by this much.
  uint8_t Scale;
  /// Most significant first. Unused pieces have no width.
  BitField Pieces[3];
  LaneType Element;

  constexpr unsigned width() const {
    return Pieces[0].Width + Pieces[1].Width + Pieces[2].Width;
  }
  /// How many consecutive registers the operand names: 0 for a constant.
  constexpr unsigned numRegisters() const {
    if (Kind == OperandKind::MPair || Kind == OperandKind::APair)
      return 2;
    return Kind == OperandKind::AQuad ? 4 : Kind < OperandKind::Unsigned;
  }
  bool isMain() const { return Kind <= OperandKind::MPair; }
  /// 0 if it has no lanes.
  unsigned getElementBits() const {
    constexpr uint8_t Bits[] = {0, 8, 16, 32, 8, 16, 32};
    return Bits[unsigned(Element)];
  }
  bool holdsIntegers() const { return Element >= LaneType::I8; }
  /// Whether the field can hold \p Value.
  bool accepts(uint32_t Value) const;

  /// The operand's value in the instruction \p Word.
  constexpr uint32_t extract(uint32_t Word) const {
    uint32_t Value = 0;
    for (BitField Piece : Pieces)
      if (Piece.Width)
        Value = Value << Piece.Width | Piece.get(Word);
    if (Kind == OperandKind::Signed)
      return int32_t(Value << (32 - width())) >> (32 - width());
    return Value << Scale;
  }
};

enum class InstructionRole : uint8_t {
  /// Works on the bits of registers.
  Compute,
  /// Each lane of its result comes from the same lanes of its operands.
  Float,
  /// Goes through the accumulators.
  Accumulate,
  Memory,
  /// Its first operand decides whether it is taken.
  Branch,
  Jump,
  JumpIndirect,
  Call,
  Repeat,
  /// Starts workers.
  Launch,
  Exit,
  Sync,
  /// Sends, steers what arrives, or sits out barriers.
  Exchange,
  Delay,
  Trap,
  /// Reads or writes a control register.
  Get,
  Put,
};

/// What an instruction computes, as far as an analysis needs to know.
enum class Formula : uint8_t {
  None,

  // Of the role Compute. On pairs, they apply to each word.
  Constant,
  Move,
  /// Each bit of the result is one of an operand, or 0.
  Permute,
  /// The result has a half of each operand.
  PickHalves,
  /// Clears random lanes.
  MaskLanes,
  Not,
  And,
  AndNot,
  Or,
  Xor,
  XorNot,
  Add,
  Subtract,
  Multiply,
  Min,
  Max,
  Abs,
  ShiftLeft,
  ShiftRight,
  ShiftSigned,
  Equal,
  NotEqual,
  LessSigned,
  LessUnsigned,
  LeadingZeros,
  /// Any other count of bits.
  CountBits,
  Select,

  // Of the roles Float and Accumulate.
  FloatAdd,
  FloatSubtract,
  FloatMultiply,
  Divide,
  AddMagnitudes,
  Reciprocal,
  SquareRoot,
  ReciprocalRoot,
  Exp,
  Exp2,
  Ln,
  Log2,
  /// From single to half precision.
  Narrow,
  /// Its last operand holds the limits for every lane.
  Clamp,
  /// Adds lanes to each other, or to the accumulators.
  Sum,
  /// An accumulator takes from lanes other than its own.
  MatrixProduct,
};

struct InstructionForm {
  enum Flag : uint8_t {
    /// Branches, loops or exits.
    Control = 1 << 0,
    /// Touches control state.
    System = 1 << 1,
    Load = 1 << 2,
    Store = 1 << 3,
    /// May be in a bundle.
    Coissue = 1 << 4,
    /// The contexts that may execute it.
    Supervisor = 1 << 5,
    Worker = 1 << 6,
    /// Uses the accumulators, the weights or the random generator.
    State = 1 << 7,
  };

  Opcode Op;
  /// Only for showing it. What it means is in the other members.
  llvm::StringLiteral Mnemonic;
  ipu::Lane Lane;
  uint8_t Flags;
  /// Has bit `1 << ArchKind` for each architecture with this form.
  uint8_t Archs;
  uint32_t Match;
  uint32_t Mask;
  /// In assembly order.
  llvm::ArrayRef<OperandInfo> Operands;
  InstructionRole Role;
  Formula Computes;
  /// These differ if neighbouring lanes are combined.
  uint8_t InputLanes, ResultLanes;
  /// Loads come first. Empty for a send, and where the behaviour is unknown.
  llvm::ArrayRef<AccessInfo> Accesses;

  /// Whether it has any of \p Wanted.
  constexpr bool is(unsigned Wanted) const { return Flags & Wanted; }
  constexpr bool is(InstructionRole Wanted) const { return Role == Wanted; }
  /// Whether it applies \p Wanted to single registers, and not to pairs.
  bool computesWord(Formula Wanted) const {
    return Computes == Wanted && Operands[0].numRegisters() == 1;
  }
  /// Its access if it has just one, at a sum of its operands.
  const AccessInfo *getSimpleAccess() const {
    return Accesses.size() == 1 && Accesses[0].NumTerms ? &Accesses[0]
                                                        : nullptr;
  }
  bool existsOn(const Architecture &Arch) const {
    return Archs >> unsigned(Arch.Kind) & 1;
  }
};

/// Every form, in the order of Opcode.
llvm::ArrayRef<InstructionForm> getInstructionForms();
const InstructionForm &getForm(Opcode Op);

/// An operand's value is a register number (the lowest of a group), a constant
/// extended to 32 bits, or the byte address of a target.
struct Instruction {
  const InstructionForm *Form;
  /// In assembly order; the unused ones are 0.
  std::array<uint32_t, MaxOperands> Operands;

  Opcode opcode() const { return Form->Op; }
};

/// Decodes \p Word for any architecture and context, ignoring its bundle bit.
/// Fails if no form matches or a register group is misaligned. The first word
/// of a `sendpicp` passes for a send here, so test isSendPicP first.
std::optional<Instruction> decode(uint32_t Word);

/// Each of \p Operands must be accepted by its field.
uint32_t encode(Opcode Op, llvm::ArrayRef<uint32_t> Operands);

/// `sendpicp` has the bundle bit, but its second word is data.
constexpr bool isSendPicP(uint32_t Word) { return Word >> 28 == 0xf; }

constexpr bool startsBundle(uint32_t Word) {
  return (Word & BundleBit) && !isSendPicP(Word);
}

/// The bytes taken by the instruction or bundle whose first word is \p Word.
constexpr unsigned getIssueSize(uint32_t Word) {
  return Word & BundleBit ? 8 : 4;
}

/// The fields of `sendpicp`. The first word's others are those of `send`.
namespace sendpicp {
constexpr BitField FormatSelect{27, 1};
// In the second word.
constexpr BitField PairSelect{31, 1};
constexpr BitField Mux{18, 13};
constexpr BitField Pointer{0, 18};
} // namespace sendpicp

} // namespace ipu

#endif // IPU_ARCH_INSTRUCTIONS_H
