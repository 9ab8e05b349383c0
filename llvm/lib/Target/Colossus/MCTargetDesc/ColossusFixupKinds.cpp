//===-- ColossusFixupKinds.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusFixupKinds.h"
#include "MCTargetDesc/ColossusMCTargetDesc.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace llvm::ELF;

const Colossus::FixupInfo &Colossus::getFixupInfo(unsigned Kind) {
  static const FixupInfo Infos[NumTargetFixupKinds] = {
      {{"fixup_colossus_8", 0, 8, 0}, 0, false, R_COLOSSUS_8},
      {{"fixup_colossus_16", 0, 16, 0}, 0, false, R_COLOSSUS_16},
      {{"fixup_colossus_20", 0, 20, 0}, 0, false, R_COLOSSUS_20},
      {{"fixup_colossus_21", 0, 21, 0}, 0, false, R_COLOSSUS_21},
      {{"fixup_colossus_18_s2", 0, 18, 0}, 2, false, R_COLOSSUS_18_S2},
      {{"fixup_colossus_19_s2", 0, 19, 0}, 2, false, R_COLOSSUS_19_S2},
      {{"fixup_colossus_relative_16_s2", 0, 16, 0},
       2,
       true,
       R_COLOSSUS_RELATIVE_16_S2},
      {{"fixup_colossus_run", 0, 20, 0}, 2, true, R_COLOSSUS_RUN},
  };
  return Infos[Kind - FirstTargetFixupKind];
}

std::optional<Colossus::Fixups> Colossus::getSymbolFixup(unsigned Opcode) {
  switch (Opcode) {
  case BRI_t:
  case BRNEG_mt:
  case BRNZ_mt:
  case BRNZDEC_mt:
  case BRPOS_mt:
  case BRZ_mt:
  case CALL_mt:
    return fixup_colossus_19_s2;
  case SETZI_az:
  case SETZI_mz:
    return fixup_colossus_20;
  case CMPULT_mmz:
    return fixup_colossus_16;
  case RPT_mz:
  case RPT_zz:
    return fixup_colossus_8;
  case RUN_mmz:
    return fixup_colossus_run;
  default:
    return std::nullopt;
  }
}
