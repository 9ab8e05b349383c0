//===-- CodeStructure.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/CodeStructure.h"
#include "ipu/image/Image.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

static constexpr uint32_t LongestBody = 256 * BundleSize;

uint32_t ipu::getCodeWord(const Image &Program, uint32_t Address) {
  uint8_t Bytes[4] = {};
  if (holdsCode(Program, Address))
    Program.read(Address, Bytes);
  return support::endian::read32le(Bytes);
}

bool ipu::hasOpcode(uint32_t Word, Opcode Op) {
  const InstructionForm &Form = getForm(Op);
  return (Word & Form.Mask) == Form.Match && !isSendPicP(Word);
}

bool ipu::holdsCode(const Image &Program, uint64_t Address) {
  ArrayRef<Image::Range> Ranges = Program.getCodeRanges();
  const Image::Range *R =
      partition_point(Ranges, [&](Image::Range R) { return R.End <= Address; });
  return R != Ranges.end() && R->Begin <= Address;
}

/// Both words of a bundle have the bundle bit, so only the lane tells them
/// apart.
static bool isSecondWord(const Image &Program, uint32_t Address) {
  uint32_t Before = getCodeWord(Program, Address - 4);
  if (isSendPicP(Before))
    return Address % BundleSize != 0;
  uint32_t Word = getCodeWord(Program, Address);
  std::optional<Instruction> Inst = decode(Word);
  return startsBundle(Before) && startsBundle(Word) && Inst &&
         Inst->Form->Lane == Lane::Aux;
}

uint64_t ipu::findBreakPlace(const Image &Program, uint64_t Address) {
  return Address % 4 == 0 && holdsCode(Program, Address) &&
                 isSecondWord(Program, Address)
             ? Address - 4
             : Address;
}

static bool canRepeat(uint32_t Word) {
  std::optional<Instruction> Inst = decode(Word);
  return startsBundle(Word) && Inst &&
         !Inst->Form->is(InstructionForm::Control | InstructionForm::System);
}

std::optional<RepeatLoop> ipu::getLoopAt(const Image &Program,
                                         uint32_t Address) {
  uint32_t Word = getCodeWord(Program, Address);
  if (!isRepeat(Word))
    return std::nullopt;
  uint32_t First = Address + getIssueSize(Word);
  RepeatLoop Loop{Address, First,
                  First + (decode(Word)->Operands[1] + 1) * BundleSize};
  // Data among the code may look like a `rpt`, and a bad body has to fault.
  if (First % BundleSize)
    return std::nullopt;
  for (uint32_t At = First; At != Loop.End; At += 4)
    if (!canRepeat(getCodeWord(Program, At)))
      return std::nullopt;
  return Loop;
}

std::optional<RepeatLoop> ipu::findLoopAround(const Image &Program,
                                              uint32_t Address) {
  // A body holds only bundles, so a loop starts within or just before their
  // run.
  for (uint32_t At = Address;
       Address - At <= LongestBody && startsBundle(getCodeWord(Program, At));) {
    At -= 4;
    if (std::optional<RepeatLoop> Loop = getLoopAt(Program, At))
      return Loop->contains(Address) ? Loop : std::nullopt;
  }
  return std::nullopt;
}

std::vector<RepeatLoop> ipu::findLoops(const Image &Program) {
  std::vector<RepeatLoop> Loops;
  for (Image::Range Code : Program.getCodeRanges())
    for (uint32_t At = alignTo(Code.Begin, 4); At < Code.End; At += 4)
      if (std::optional<RepeatLoop> Loop = getLoopAt(Program, At))
        Loops.push_back(*Loop);
  return Loops;
}

std::vector<uint32_t> ipu::findSyncs(const Image &Program) {
  std::vector<uint32_t> Syncs;
  for (Image::Range Code : Program.getCodeRanges()) {
    uint32_t Begin = alignTo(Code.Begin, 4);
    std::vector<uint8_t> Bytes(Code.End - std::min(Begin, Code.End));
    Program.read(Begin, Bytes);
    for (uint32_t At = 0; At + 4 <= Bytes.size(); At += 4)
      if (hasOpcode(support::endian::read32le(&Bytes[At]), Opcode::SYNC_z))
        Syncs.push_back(Begin + At);
  }
  return Syncs;
}
