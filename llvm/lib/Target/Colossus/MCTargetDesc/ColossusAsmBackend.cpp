//===-- ColossusAsmBackend.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusAsmBackend.h"
#include "MCTargetDesc/ColossusMCTargetDesc.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

std::unique_ptr<MCObjectTargetWriter>
ColossusAsmBackend::createObjectTargetWriter() const {
  return createColossusELFObjectWriter();
}

std::optional<MCFixupKind>
ColossusAsmBackend::getFixupKind(StringRef Name) const {
  return StringSwitch<std::optional<MCFixupKind>>(Name)
#define ELF_RELOC(Name, Type)                                                  \
  .Case(#Name, MCFixupKind(FirstLiteralRelocationKind + Type))
#include "llvm/BinaryFormat/ELFRelocs/Colossus.def"
#undef ELF_RELOC
      .Default(std::nullopt);
}

const MCFixupKindInfo &
ColossusAsmBackend::getFixupKindInfo(MCFixupKind Kind) const {
  if (Kind >= FirstLiteralRelocationKind)
    return MCAsmBackend::getFixupKindInfo(FK_NONE);
  if (Kind >= FirstTargetFixupKind)
    return Colossus::getFixupInfo(Kind).Field;
  return MCAsmBackend::getFixupKindInfo(Kind);
}

bool ColossusAsmBackend::shouldForceRelocation(const MCAssembler &Asm,
                                               const MCFixup &Fixup,
                                               const MCValue &Target,
                                               const MCSubtargetInfo *STI) {
  MCFixupKind Kind = Fixup.getKind();
  if (Kind >= FirstLiteralRelocationKind)
    return true;
  return Kind >= FirstTargetFixupKind &&
         Colossus::getFixupInfo(Kind).IsRelative;
}

void ColossusAsmBackend::applyFixup(const MCAssembler &Asm,
                                    const MCFixup &Fixup, const MCValue &Target,
                                    MutableArrayRef<char> Data, uint64_t Value,
                                    bool IsResolved,
                                    const MCSubtargetInfo *STI) const {
  // A relocation carries its own addend.
  if (!IsResolved)
    return;

  bool IsData = Fixup.getKind() < FirstTargetFixupKind;
  unsigned Width = getFixupKindInfo(Fixup.getKind()).TargetSize;
  unsigned Shift = IsData ? 0 : Colossus::getFixupInfo(Fixup.getKind()).Shift;
  auto Refuse = [&](const Twine &Why) {
    Asm.getContext().reportError(Fixup.getLoc(),
                                 "value " + Twine(int64_t(Value)) + Why);
  };
  if (!isUIntN(Width + Shift, Value) && !(IsData && isIntN(Width, Value)))
    return Refuse(" is not in the range [0, " +
                  Twine(maxUIntN(Width) << Shift) + "]");
  if (Value % (1 << Shift))
    return Refuse(" is not a multiple of " + Twine(1 << Shift));

  for (unsigned I = 0; I * 8 < Width; ++I)
    Data[Fixup.getOffset() + I] |= uint8_t(Value >> Shift >> I * 8);
}

bool ColossusAsmBackend::writeNopData(raw_ostream &OS, uint64_t Count,
                                      const MCSubtargetInfo *STI) const {
  OS.write_zeros(Count % 4);
  for (uint64_t I = 0; I != Count / 4; ++I)
    OS << Nop;
  return true;
}

MCAsmBackend *llvm::createColossusAsmBackend(const Target &T,
                                             const MCSubtargetInfo &STI,
                                             const MCRegisterInfo &MRI,
                                             const MCTargetOptions &Options) {
  return new ColossusAsmBackend(
      std::unique_ptr<MCInstrInfo>(T.createMCInstrInfo()));
}
