//===-- Code.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Code.h"
#include "ipu/image/Image.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

static constexpr uint32_t BundleSize = 8;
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

/// The body of the loop that starts at \p Address, if a `rpt` is there.
static std::optional<Image::Range> getBody(const Image &Program,
                                           uint32_t Address) {
  uint32_t Word = getCodeWord(Program, Address);
  if (!hasOpcode(Word, Opcode::RPT_mz) && !hasOpcode(Word, Opcode::RPT_zz))
    return std::nullopt;
  uint32_t Begin = Address + getIssueSize(Word);
  // Data among the code may look like a `rpt`.
  if (!startsBundle(getCodeWord(Program, Begin)))
    return std::nullopt;
  return Image::Range{Begin,
                      Begin + (decode(Word)->Operands[1] + 1) * BundleSize};
}

BreakPlace ipu::findBreakPlace(const Image &Program, uint64_t Address) {
  BreakPlace Place{BreakPlace::AsAsked, Address};
  if (Address % 4 || !holdsCode(Program, Address))
    return Place;
  if (isSecondWord(Program, Address))
    Place = {BreakPlace::StartOfBundle, Address - 4};

  // A body holds only bundles, so a loop starts within or just before their
  // run.
  for (uint32_t At = Place.Address; Place.Address - At <= LongestBody &&
                                    startsBundle(getCodeWord(Program, At));) {
    At -= 4;
    if (std::optional<Image::Range> Body = getBody(Program, At))
      return Place.Address < Body->End ? BreakPlace{BreakPlace::StartOfLoop, At}
                                       : Place;
  }
  return Place;
}

static bool hasStore(const Image &Program, Image::Range Body) {
  for (uint32_t At = Body.Begin; At != Body.End; At += BundleSize)
    if (std::optional<Instruction> Inst = decode(getCodeWord(Program, At)))
      if (Inst->Form->is(InstructionForm::Store))
        return true;
  return false;
}

std::vector<uint32_t> ipu::findStoringLoops(const Image &Program) {
  std::vector<uint32_t> Loops;
  for (Image::Range Code : Program.getCodeRanges())
    for (uint32_t At = alignTo(Code.Begin, 4); At < Code.End; At += 4)
      if (std::optional<Image::Range> Body = getBody(Program, At))
        if (hasStore(Program, *Body))
          Loops.push_back(At);
  return Loops;
}
