//===-- HazardGenerator.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu-test/unit/sim/HazardGenerator.h"

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

static constexpr unsigned Worker = InstructionForm::Worker;
static constexpr unsigned Access =
    InstructionForm::Load | InstructionForm::Store;

Words HazardGenerator::data() {
  // As singles and as pairs of halves: zeros, denormals, the least and largest
  // numbers, infinities, both kinds of NaN, and the edge of what is tiny.
  static constexpr uint32_t Specials[] = {
      0,          0x80000000, 1,          0x807fffff, 0x00800000, 0x7f7fffff,
      0x7f800000, 0xff800000, 0x7fc00000, 0x7f800001, 0x7bff7bff, 0x7c00fc00,
      0x7e007c01, 0x000183ff, 0x3f800000, 0x3c003c00, 0x0dffffff, 0x8e000000};
  Words All(NumContexts * WordsPerContext);
  for (uint32_t &Word : All) {
    Word = Random();
    if (below(8) == 0)
      Word = Specials[below(std::size(Specials))];
    else if (below(4)) // Near 1 in either format.
      Word = (Word & 0x87ff87ff) | 0x38003800;
  }
  return All;
}

bool HazardGenerator::isPlain(const InstructionForm &Form, unsigned Context) {
  return Form.is(Context) && Form.is(InstructionForm::Coissue) &&
         !Form.is(InstructionForm::Control | InstructionForm::System) &&
         Form.Op != Opcode::TRAP_z && sim::getDefinition(Form.Op);
}

const InstructionForm &HazardGenerator::anyForm(Lane Wanted, bool Accesses) {
  for (ArrayRef<InstructionForm> Forms = getInstructionForms();;) {
    const InstructionForm &Form = Forms[below(Forms.size())];
    if (Form.Lane == Wanted && isPlain(Form, Mode) &&
        Form.is(Access) == Accesses)
      return Form;
  }
}

// Operands are drawn until the instruction retires on a scratch tile.
uint32_t HazardGenerator::prepare(const InstructionForm &Form) {
  sim::Context &C =
      Mode == Worker ? Scratch.Worker : Scratch.Tile.getSupervisor();
  for (;;) {
    Words Setup, Operands;
    auto Point = [&](unsigned Register) {
      Setup.push_back(below(2) ? SETZI_mz(Register, 8 * below(2))
                               : ADD_mmz(Register, 9, 8 * below(24)));
    };
    for (const OperandInfo &Operand : Form.Operands) {
      unsigned Count = Operand.numRegisters();
      uint32_t Constant = Operand.extract(Random());
      if (Form.is(Access) || (Form.Lane == Lane::Aux && below(2)))
        Constant = Operand.accepts(Constant % 4) ? Constant % 4 : 0;
      Operands.push_back(Count ? below(8) / Count * Count : Constant);
      if (!Form.is(Access) || !Count || !Operand.isMain() || !Operand.IsRead)
        continue;
      Point(Operands.back());
      if (Count == 2) {
        Point(Operands.back() + 1);
        Setup.push_back(ADD_mmz(11, 9, 0x8000));
        Setup.push_back(TAPACK_tmmm(Operands.back(), Operands.back(),
                                    Operands.back() + 1, 11));
      }
    }
    uint32_t Word = encode(Form.Op, Operands);
    C.Regs[9] = Scratch.Tile.Csr[scsr::CCCSLOAD] = Data;
    for (uint32_t Each : Setup)
      Scratch.Tile.inject(C, Each);
    if (!Scratch.Tile.inject(C, Word)) {
      append_range(Code, Setup);
      return Word;
    }
  }
}

void HazardGenerator::addBundle(uint32_t Main) {
  for (;;) {
    uint32_t Aux = arithmetic(Lane::Aux);
    if (!sim::findProblem(Scratch.Tile.Arch, paired(Main), paired(Aux),
                          nullptr))
      return append_range(Code, Words{paired(Main), paired(Aux)});
  }
}

void HazardGenerator::addRepeat() {
  unsigned Size = below(3);
  Code.push_back(ADD_mmz(11, 9, 0));
  if (Code.size() % 2)
    Code.push_back(Nop);
  Code.push_back(AND_mmz(10, 8, 7));
  Code.push_back(RPT_mz(10, Size));
  for (unsigned N = 0; N <= Size; ++N)
    addBundle(below(3) == 0 ? arithmetic(Lane::Main)
              : below(2)    ? LD32STEP_amms(below(8), Zero, 11, 1)
                            : ST32STEP_amms(below(8), Zero, 11, 1));
}

void HazardGenerator::addSometimes(unsigned Period,
                                   function_ref<void()> AddBody) {
  Code.push_back(ADD_mmm(11, 8, below(8)));
  Code.push_back(AND_mmz(11, 11, Period - 1));
  size_t Branch = Code.size();
  Code.emplace_back();
  AddBody();
  Code[Branch] = BRNZ_mt(11, here());
}

/// Calls one function from two places, so that its return goes two ways.
void HazardGenerator::addCall() {
  uint32_t Function = here() + 4;
  append_range(Code, Words{BRI_t(Function + 8), arithmetic(Lane::Main),
                           BR_m(10), CALL_mt(10, Function)});
  addSometimes(2, [&] { Code.push_back(CALL_mt(10, Function)); });
}

/// A loop of one block, with a store that is misaligned now and then.
void HazardGenerator::addTightLoop() {
  Code.push_back(SETZI_mz(10, 4 + below(8)));
  uint32_t Top = here();
  append_range(Code, Words{arithmetic(Lane::Main), STM32_mmm(below(8), 9, 10),
                           ADD_mmm(11, 8, 10), AND_mmz(11, 11, 127),
                           CMPEQ_mmm(11, 11, Zero), arithmetic(Lane::Main),
                           ST32_mmmz(below(8), 9, 11, 0)});
  Code.push_back(BRNZDEC_mt(10, Top));
}

/// Enough instructions without a branch for an entry to be put among them.
void HazardGenerator::addStraightLine() {
  for (unsigned Count = 40 + below(40); Count; --Count)
    Code.push_back(arithmetic(Lane::Main));
}

/// Accesses at offsets from $sp, which creeps up to the end of a page.
void HazardGenerator::addFrame() {
  append_range(Code,
               Words{AND_mmz(11, 8, below(2) ? 0xf8 : 0x84), SUB_mmm(11, 9, 11),
                     ADD_mmz(11, 11, 0x1000 - 8 * below(8))});
  for (unsigned Count = 2 + below(5); Count; --Count) {
    const Encoder &Form = below(2)   ? ST32_mmmz
                          : below(2) ? LD32_mmmz
                                     : LDS16_mmmz;
    Code.push_back(Form(below(8), 11, Zero, below(8)));
    Code.push_back(below(8) ? arithmetic(Lane::Main) : ADD_mmz(11, 11, 8));
  }
}

/// Switches an earlier instruction, or half of a bundle, between two words.
void HazardGenerator::addRewrite() {
  uint32_t Old = ADD_mmz(0, 0, 1), New = arithmetic(Lane::Main);
  if (Mode == Worker && below(2)) {
    Code.push_back(paired(Nop));
    Old = paired(arithmetic(Lane::Aux));
    New = paired(below(2) ? arithmetic(Lane::Aux)
                          : UPUT_za(wcsr::TAS - UpperRegisterBase, 0));
  }
  uint32_t Target = here();
  Code.push_back(Old);
  addSometimes(32, [&] {
    append_range(Code, Words{SETZI_mz(11, Target), LD32_mmmz(1, 11, Zero, 0),
                             SETZI_mz(2, (Old ^ New) & 0xfffff),
                             OR_mmh(2, 2, (Old ^ New) & ~0xfffff),
                             XOR_mmm(1, 1, 2), ST32_mmmz(1, 11, Zero, 0)});
  });
}

void HazardGenerator::addPart() {
  bool IsWorker = Mode == Worker;
  switch (below(24)) {
  case 0:
    return addCall();
  case 1:
    return addRewrite();
  case 2:
  case 3:
    return addSometimes(2 << below(3), [&] { addPart(); });
  case 4: // A race.
    return addSometimes(1 << 3 * below(3), [&] {
      append_range(Code, Words{SETZI_mz(11, Data), LD32_mmmz(3, 11, Zero, 0),
                               ADD_mmm(3, 3, 9), ST32_mmmz(3, 11, Zero, 0)});
    });
  case 5: { // A load or a store that is misaligned now and then.
    append_range(Code, Words{ADD_mmm(11, 8, below(8)), AND_mmz(11, 11, 255),
                             CMPEQ_mmm(11, 11, Zero)});
    return Code.push_back((below(2) ? LD32_mmmz : ST32_mmmz)(4, 9, 11, 0));
  }
  case 6:
    return Code.push_back(GET_mz(below(8), scsr::SCOUNT_L));
  case 7:
    if (!IsWorker)
      break;
    Code.push_back(
        SETZI_az(0, wcsr::FP_CTL_ESR.make(below(2)) |
                        wcsr::FP_CTL_RND.make(below(3) ? 0 : below(5)) |
                        (below(4) ? 0 : Invalid | Overflow)));
    Code.push_back(OR_aah(0, 0, wcsr::FP_CTL_NANOO.make(below(2))));
    return Code.push_back(UPUT_za(wcsr::FP_CTL - UpperRegisterBase, 0));
  case 13:
  case 14:
    return addTightLoop();
  case 15:
    if (below(4))
      break;
    return addStraightLine();
  case 11:
  case 12:
    return addFrame();
  case 8:
  case 9:
  case 10:
    if (IsWorker)
      return addRepeat();
  }
  uint32_t Main = prepare(anyForm(Lane::Main, /*Accesses=*/below(2)));
  IsWorker &&below(2) ? addBundle(Main) : Code.push_back(Main);
}

void HazardGenerator::addLoop(unsigned Turns, function_ref<void()> AddBody) {
  Code.push_back(SETZI_mz(8, Turns));
  uint32_t Top = here();
  AddBody();
  Code.push_back(BRNZDEC_mt(8, Top));
}

/// Returns the code that was in hand.
Words HazardGenerator::beginCode(uint32_t Address, unsigned Context) {
  Base = Address;
  Mode = Context;
  return std::exchange(Code, {});
}

std::shared_ptr<const Image> HazardGenerator::program() {
  auto AddParts = [&] {
    for (unsigned Count = 4 + below(8); Count; --Count)
      addPart();
  };
  beginCode(Kernel, Worker);
  Code = {OR_mmz(9, 13, 0), LD32_mmmz(0, 9, Zero, 0)};
  addLoop(200, AddParts);

  Words ForWorkers = beginCode(Entry, InstructionForm::Supervisor);
  Code = {SETZI_mz(9, Data + 4 * NumWorkers * WordsPerContext),
          PUT_zm(scsr::CCCSLOAD, 9), SETZI_mz(10, Kernel),
          SETZI_mz(8, Data - Entry)};
  for (unsigned N = 0, Count = 1 + below(NumWorkers); N != Count; ++N)
    Code.push_back(RUN_mmz(10, 8, WordsPerContext * N));
  addLoop(1000, AddParts);
  return Rig::link(Code, ForWorkers);
}

std::shared_ptr<const Image>
HazardGenerator::programWith(const InstructionForm &Form) {
  beginCode(Kernel, Worker);
  Code = {SETZI_mz(9, Data + 4 * WordsPerContext)};
  addLoop(60, [&] {
    Code.push_back(ADD_mmm(10, 8, 8));
    for (unsigned Pair = 0; Pair != 8; Pair += 2)
      append_range(Code, Words{ADD_mmz(10, 10, 1),
                               Form.Lane == Lane::Aux || Form.is(Access)
                                   ? LD64_pmmm(Pair, 9, Zero, 10)
                                   : LD32_mmmm(Pair, 9, Zero, 10)});
    Code.push_back(prepare(Form));
  });
  return Rig::link(RunOne, Code);
}
