//===-- Patterns.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/guard/Patterns.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static std::optional<uint32_t> readWord(const Image &Program, uint32_t PC) {
  for (const Image::Segment &S : Program.getSegments())
    if (uint64_t Offset = PC - S.Address; Offset + 4 <= S.Bytes.size())
      return support::endian::read32le(&S.Bytes[Offset]);
  return std::nullopt;
}

std::optional<Instruction> sim::decodeAt(const Image &Program, uint32_t PC) {
  std::optional<uint32_t> Word = readWord(Program, PC);
  return Word ? decode(*Word) : std::nullopt;
}

namespace {
/// An instruction and its address. Registers are numbered across both files.
struct Located : Instruction {
  uint32_t PC;

  bool is(Formula F) const { return Form->computesWord(F); }
  bool is(InstructionRole Role) const { return Form->is(Role); }
  bool isRegister(unsigned N) const {
    return N < Form->Operands.size() && Form->Operands[N].numRegisters();
  }
  unsigned getRegister(unsigned N) const {
    return Operands[N] + (Form->Operands[N].isMain() ? 0 : RegistersPerFile);
  }
  bool has(unsigned N, unsigned Register) const {
    return isRegister(N) &&
           Register - getRegister(N) < Form->Operands[N].numRegisters();
  }
  bool uses(unsigned Register, bool OperandInfo::*How) const {
    for (auto [N, Operand] : enumerate(Form->Operands))
      if (Operand.*How && has(N, Register))
        return true;
    return false;
  }
  bool reads(unsigned R) const { return uses(R, &OperandInfo::IsRead); }
  bool writes(unsigned R) const { return uses(R, &OperandInfo::IsWritten); }

  bool isZero(unsigned N) const {
    return Operands[N] == (isRegister(N) ? mreg::Zero : 0);
  }
  bool isCopy() const {
    return is(Formula::Move) || (is(Formula::Or) && isZero(2));
  }
  bool accessesMemory() const {
    return Form->is(InstructionForm::Load | InstructionForm::Store);
  }
  bool neverFallsThrough() const {
    return is(InstructionRole::Jump) || is(InstructionRole::JumpIndirect) ||
           is(InstructionRole::Exit);
  }
};
} // namespace

static std::optional<Located> locate(const Image &Program, uint32_t PC) {
  if (std::optional<Instruction> I = decodeAt(Program, PC))
    return Located{*I, PC};
  return std::nullopt;
}

/// The last instruction to write \p Register on the straight way to \p User, at
/// or above \p Lowest.
static std::optional<Located> findDefinition(const Image &Program,
                                             const Located &User,
                                             unsigned Register,
                                             uint32_t Lowest) {
  // The halves of a bundle do not see each other's results.
  bool IsSecond =
      User.Form->Lane == Lane::Aux && startsBundle(*readWord(Program, User.PC));
  for (uint32_t PC = User.PC - (IsSecond ? 8 : 4); PC >= Lowest; PC -= 4) {
    std::optional<Located> I = locate(Program, PC);
    if (!I || I->neverFallsThrough())
      break;
    if (I->writes(Register))
      return I;
  }
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// The stack
//===----------------------------------------------------------------------===//

/// Whether \p I gives its first operand's address, moved or aligned.
static bool movesAddress(const Located &I) {
  return I.isRegister(1) &&
         (I.is(Formula::Add) || I.is(Formula::Subtract) || I.is(Formula::And) ||
          I.is(Formula::AndNot) || (I.is(Formula::Or) && I.isZero(2)));
}

static bool mayLower(const Located &I) {
  return movesAddress(I) && !I.isCopy() &&
         !(I.is(Formula::Add) && !I.isRegister(2) &&
           int32_t(I.Operands[2]) >= 0);
}

static uint32_t getStackWindow(const Located &I) { return I.PC - 4 * 128; }

/// Whether $m11 was last set to something that is not of a stack.
static bool followsOtherUse(const Image &Program, Located I) {
  for (uint32_t Lowest = getStackWindow(I);;) {
    std::optional<Located> Last = findDefinition(Program, I, mreg::SP, Lowest);
    if (!Last)
      return false;
    if (!movesAddress(*Last))
      return true;
    if (!Last->has(1, mreg::SP))
      return false;
    I = *Last;
  }
}

/// Whether \p I moves into $sp what was subtracted from it in another register.
static bool endsAlloca(const Image &Program, const Located &I) {
  std::optional<Located> Last =
      findDefinition(Program, I, mreg::SP, getStackWindow(I));
  bool Lowers = false;
  for (std::optional<Located> Link = I; Link && movesAddress(*Link);
       Link = findDefinition(Program, *Link, Link->getRegister(1),
                             Last ? Last->PC : getStackWindow(I))) {
    Lowers |= mayLower(*Link);
    if (Link->has(1, mreg::SP))
      return Lowers;
  }
  return false;
}

/// Whether the code after \p Move treats $m11 as the address of a frame.
static bool usesFrame(const Image &Program, const Located &Move) {
  bool IsRead = false;
  for (uint32_t PC = Move.PC + 4; PC != Move.PC + 4 * 4096; PC += 4) {
    std::optional<Located> I = locate(Program, PC);
    if (!I)
      break;
    if (I->is(InstructionRole::Call) || callsPointer(Program, PC) ||
        (I->accessesMemory() &&
         (I->has(1, mreg::SP) || (I->has(2, mreg::SP) && I->isZero(1)))))
      return true;
    // A frame whose address was only copied must also be given up as one.
    if (!I->writes(mreg::SP))
      IsRead |= movesAddress(*I) && I->reads(mreg::SP);
    else if (!movesAddress(*I))
      break;
    else if (!mayLower(*I) || I->opcode() == Opcode::ADD_mmm)
      return IsRead;
    if (I->is(InstructionRole::Exit))
      return IsRead;
    if (I->Form->is(InstructionForm::Control))
      for (auto [Operand, Target] : zip_first(I->Form->Operands, I->Operands))
        if (Operand.Kind == OperandKind::Target && Target <= Move.PC)
          return false;
  }
  return false;
}

bool sim::growsStack(const Image &Program, uint32_t PC) {
  std::optional<Located> I = locate(Program, PC);
  if (!I || !I->has(0, mreg::SP) || !movesAddress(*I))
    return false;
  if (I->has(1, mreg::WorkerBase))
    return mayLower(*I) && usesFrame(Program, *I);
  return (I->has(1, mreg::SP) ? mayLower(*I) && usesFrame(Program, *I)
                              : endsAlloca(Program, *I)) &&
         !followsOtherUse(Program, *I);
}

//===----------------------------------------------------------------------===//
// Narrow stores
//===----------------------------------------------------------------------===//

/// The distances in MERGE, of the runtime's stores.S, from its start.
static constexpr uint32_t RoutineLoad = 4, RoutineMask = 24, RoutineStore = 36;

/// The field that MERGE stores, or 0 if that does not start at \p PC.
static uint32_t getRoutineField(const Image &Program, uint32_t PC) {
  static const uint32_t Start = encode(Opcode::ANDC_mmz, {2, 0, 3});
  static const uint32_t Byte = encode(Opcode::AND_mmz, {5, 5, 0xff});
  static const uint32_t End = encode(Opcode::ST32_mmmz, {3, 2, mreg::Zero, 0});
  if (readWord(Program, PC) != Start ||
      readWord(Program, PC + RoutineStore) != End)
    return 0;
  return readWord(Program, PC + RoutineMask) == Byte ? 0xff : 0xffff;
}

namespace {
/// Follows a stored value back to the loads of which it keeps some bits.
class MergeTracer {
public:
  MergeTracer(const Image &Program, const Located &End)
      : Program(Program), End(End), Lowest(End.PC - MergeReach) {}

  struct Path {
    uint32_t Kept = ~0u;
    /// Whether the bits change places on the way to the store.
    bool IsMoved = false;
    /// Whether some bits are put in, and others are chosen to stay.
    bool Inserts = false, Selects = false;
  };
  void trace(const Located &User, unsigned Register, Path P);

  SmallVector<Merge, 2> Found;

private:
  std::optional<uint32_t> getConstant(const Located &I, unsigned N) const;
  void traceLogic(const Located &I, Path P);
  bool mayLoadStoredWord(const Located &Load) const;

  const Image &Program;
  const Located End;
  const uint32_t Lowest;
  /// Paths can fork at every instruction.
  unsigned StepsLeft = 32;
};
} // namespace

std::optional<uint32_t> MergeTracer::getConstant(const Located &I,
                                                 unsigned N) const {
  if (!I.isRegister(N))
    return I.Operands[N];
  if (I.isZero(N))
    return 0;
  std::optional<Located> Last =
      findDefinition(Program, I, I.getRegister(N), Lowest);
  if (Last && Last->is(Formula::Constant))
    return Last->Operands[1];
  if (!Last || !(Last->is(Formula::Or) || Last->is(Formula::Add)) ||
      Last->isRegister(2))
    return std::nullopt;
  if (std::optional<uint32_t> Left = getConstant(*Last, 1))
    return Last->is(Formula::Or) ? *Left | Last->Operands[2]
                                 : *Left + Last->Operands[2];
  return std::nullopt;
}

/// Only a guess, which spares the loads that cannot matter a guard.
bool MergeTracer::mayLoadStoredWord(const Located &Load) const {
  if (Load.Form->Operands[0].numRegisters() != 1 || Load.reads(mreg::SP))
    return false;
  return End.is(InstructionRole::Call) ||
         any_of(ArrayRef<unsigned>{1, 2}, [&](unsigned N) {
           return Load.isRegister(N) && !Load.isZero(N) &&
                  End.reads(Load.getRegister(N));
         });
}

void MergeTracer::traceLogic(const Located &I, Path P) {
  for (unsigned N : {1, 2}) {
    if (!I.isRegister(N) || (N == 2 && I.is(Formula::AndNot)))
      continue;
    Path Further = P;
    std::optional<uint32_t> Other = getConstant(I, 3 - N);
    if (Other && !P.IsMoved)
      Further.Kept &= I.is(Formula::And) ? *Other : ~*Other;
    Further.Inserts |= Other || I.is(Formula::Or);
    Further.Selects |= Other || !I.is(Formula::Or);
    trace(I, I.getRegister(N), Further);
  }
}

void MergeTracer::trace(const Located &User, unsigned Register, Path P) {
  if (!P.Kept || Register % RegistersPerFile == mreg::Zero || !StepsLeft)
    return;
  --StepsLeft;
  std::optional<Located> I = findDefinition(Program, User, Register, Lowest);
  if (!I || !I->has(0, Register))
    return;

  if (I->Form->is(InstructionForm::Load)) {
    if (P.Inserts && P.Selects && mayLoadStoredWord(*I))
      Found.push_back({I->PC, P.Kept});
  } else if (I->isCopy()) {
    trace(*I, I->getRegister(1), P);
  } else if (I->is(Formula::And) || I->is(Formula::AndNot) ||
             I->is(Formula::Or)) {
    traceLogic(*I, P);
  } else if (I->is(Formula::ShiftLeft) || I->is(Formula::ShiftRight)) {
    P.IsMoved = true;
    trace(*I, I->getRegister(1), P);
  } else if (I->is(Formula::PickHalves)) {
    // Each operand gives one half.
    for (auto [N, Half] : {std::pair(1, 0xffffu), std::pair(2, 0xffff0000u)})
      trace(*I, I->getRegister(N),
            {P.IsMoved ? P.Kept : P.Kept & Half, true, true, true});
  }
}

SmallVector<Merge, 2> sim::findMerges(const Image &Program, uint32_t PC) {
  std::optional<Located> I = locate(Program, PC);
  if (!I)
    return {};
  MergeTracer Tracer(Program, *I);
  if (I->is(InstructionRole::Call)) {
    // A bit-field of a byte or a half is merged before the routine is called.
    if (uint32_t Field = getRoutineField(Program, I->Operands[1]))
      Tracer.trace(*I, /*Register=*/1, {Field});
  } else if (uint32_t Field = getRoutineField(Program, PC - RoutineStore)) {
    return {{PC - RoutineStore + RoutineLoad, 0, Field}};
  } else if (I->Form->is(InstructionForm::Store) &&
             I->Form->Operands[0].numRegisters() == 1 && !I->reads(mreg::SP)) {
    Tracer.trace(*I, I->getRegister(0), {});
  }
  return Tracer.Found;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

bool sim::callsPointer(const Image &Program, uint32_t PC) {
  std::optional<Instruction> I = decodeAt(Program, PC);
  return I && I->opcode() == Opcode::BR_m &&
         readWord(Program, PC - 4) ==
             encode(Opcode::SETZI_mz, {mreg::LR, PC + 4});
}
