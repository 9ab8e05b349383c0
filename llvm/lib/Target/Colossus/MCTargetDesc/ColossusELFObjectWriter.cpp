//===-- ColossusELFObjectWriter.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusFixupKinds.h"
#include "MCTargetDesc/ColossusMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"

using namespace llvm;

namespace {

class ColossusELFObjectWriter final : public MCELFObjectTargetWriter {
public:
  ColossusELFObjectWriter()
      : MCELFObjectTargetWriter(/*Is64Bit=*/false, ELF::ELFOSABI_STANDALONE,
                                ELF::EM_GRAPHCORE_IPU,
                                /*HasRelocationAddend=*/true) {}

  unsigned getRelocType(MCContext &Ctx, const MCValue &Target,
                        const MCFixup &Fixup, bool IsPCRel) const override;
};

} // namespace

unsigned ColossusELFObjectWriter::getRelocType(MCContext &Ctx,
                                               const MCValue &Target,
                                               const MCFixup &Fixup,
                                               bool IsPCRel) const {
  MCFixupKind Kind = Fixup.getKind();
  if (Kind >= FirstLiteralRelocationKind)
    return Kind - FirstLiteralRelocationKind;
  if (IsPCRel) {
    Ctx.reportError(Fixup.getLoc(),
                    "Colossus has no PC-relative relocation; the symbols of a "
                    "difference must be in one section");
    return ELF::R_COLOSSUS_NONE;
  }
  if (Kind >= FirstTargetFixupKind)
    return Colossus::getFixupInfo(Kind).RelocationType;

  switch (Kind) {
  case FK_Data_1:
    return ELF::R_COLOSSUS_8;
  case FK_Data_2:
    return ELF::R_COLOSSUS_16;
  case FK_Data_4:
    return ELF::R_COLOSSUS_32;
  case FK_Data_8:
    return ELF::R_COLOSSUS_64;
  default:
    Ctx.reportError(Fixup.getLoc(), "Colossus has no such relocation");
    return ELF::R_COLOSSUS_NONE;
  }
}

std::unique_ptr<MCObjectTargetWriter> llvm::createColossusELFObjectWriter() {
  return std::make_unique<ColossusELFObjectWriter>();
}
