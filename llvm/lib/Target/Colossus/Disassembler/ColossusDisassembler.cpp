//===-- ColossusDisassembler.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusBaseInfo.h"
#include "TargetInfo/ColossusTargetInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDecoderOps.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-disassembler"

using DecodeStatus = MCDisassembler::DecodeStatus;

namespace {

/// Decodes both modes, and every architecture unless one is named.
class ColossusDisassembler final : public MCDisassembler {
public:
  ColossusDisassembler(const Target &T, const MCSubtargetInfo &STI,
                       MCContext &Ctx)
      : MCDisassembler(STI, Ctx), MII(T.createMCInstrInfo()) {}

  DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t Address,
                              raw_ostream &Comments) const override;

private:
  bool decodeWord(MCInst &Inst, uint32_t Word) const;
  bool decodeTwoWords(MCInst &Inst, uint32_t First, uint32_t Second) const;

  std::unique_ptr<const MCInstrInfo> MII;
};

} // namespace

template <unsigned ClassID>
static DecodeStatus decodeRegister(MCInst &Inst, uint32_t Number, uint64_t,
                                   const MCDisassembler *Decoder) {
  MCRegister Reg = Colossus::getRegister(
      *Decoder->getContext().getRegisterInfo(), ClassID, Number);
  Inst.addOperand(MCOperand::createReg(Reg));
  return Reg ? MCDisassembler::Success : MCDisassembler::Fail;
}

static constexpr auto DecodeMRRegisterClass =
    decodeRegister<Colossus::MRRegClassID>;
static constexpr auto DecodeMRPairRegisterClass =
    decodeRegister<Colossus::MRPairRegClassID>;
static constexpr auto DecodeARRegisterClass =
    decodeRegister<Colossus::ARRegClassID>;
static constexpr auto DecodeARPairRegisterClass =
    decodeRegister<Colossus::ARPairRegClassID>;
static constexpr auto DecodeARQuadRegisterClass =
    decodeRegister<Colossus::ARQuadRegClassID>;

template <unsigned Width>
static DecodeStatus decodeSigned(MCInst &Inst, uint32_t Field, uint64_t,
                                 const MCDisassembler *) {
  Inst.addOperand(MCOperand::createImm(SignExtend64<Width>(Field)));
  return MCDisassembler::Success;
}

#include "ColossusGenDisassemblerTables.inc"

bool ColossusDisassembler::decodeWord(MCInst &Inst, uint32_t Word) const {
  if (decodeInstruction(DecoderTable32, Inst, Word, 0, this, STI) == Fail)
    return false;
  std::optional<Colossus::ArchMask> Arch = Colossus::getArch(STI);
  return !Arch || (ColossusII::archs(MII->get(Inst.getOpcode())) & *Arch);
}

bool ColossusDisassembler::decodeTwoWords(MCInst &Inst, uint32_t First,
                                          uint32_t Second) const {
  // Only sendpicp has bit 31 in its own encoding.
  if (decodeWord(Inst, First)) {
    unsigned Bits = Colossus::ReceivePointerBits;
    Inst.setOpcode(Colossus::SENDPICP_zzzzzz);
    Inst.addOperand(MCOperand::createImm(Second >> Bits));
    Inst.addOperand(MCOperand::createImm(Second & maxUIntN(Bits)));
    return true;
  }

  MCInst Main, Aux;
  if (!decodeWord(Main, First & ~Colossus::BundleBit) ||
      !decodeWord(Aux, Second & ~Colossus::BundleBit))
    return false;
  Inst = Colossus::makeBundle(Main, Aux, getContext());
  return true;
}

DecodeStatus ColossusDisassembler::getInstruction(MCInst &Inst, uint64_t &Size,
                                                  ArrayRef<uint8_t> Bytes,
                                                  uint64_t Address,
                                                  raw_ostream &Comments) const {
  // After a failure, the caller goes on from the next word.
  Size = std::min<uint64_t>(Bytes.size(), 4);
  if (Size < 4)
    return Fail;

  uint32_t First = support::endian::read32le(Bytes.data());
  if (!(First & Colossus::BundleBit))
    return decodeWord(Inst, First) ? Success : Fail;
  if (Bytes.size() < 8)
    return Fail;

  // Half of a bad bundle must not be paired with the word after it.
  uint32_t Second = support::endian::read32le(Bytes.data() + 4);
  bool IsValid = decodeTwoWords(Inst, First, Second);
  MCInst SendPicP;
  if (IsValid ||
      (Second & Colossus::BundleBit && !decodeWord(SendPicP, Second)))
    Size = 8;
  return IsValid ? Success : Fail;
}

static MCDisassembler *createDisassembler(const Target &T,
                                          const MCSubtargetInfo &STI,
                                          MCContext &Ctx) {
  return new ColossusDisassembler(T, STI, Ctx);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeColossusDisassembler() {
  TargetRegistry::RegisterMCDisassembler(getTheColossusTarget(),
                                         createDisassembler);
}
