//===-- FrameRules.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_FRAMERULES_H
#define IPU_ANALYSIS_UNWIND_FRAMERULES_H

// How to get from a frame to its caller. Both sources of that knowledge, the
// compiler's CFI and the analysis of instructions, answer in these terms.

#include "ipu/arch/Registers.h"
#include <array>

namespace ipu {

/// Frames number $m0 to $m15 from 0, and $a0 to $a7 from here.
constexpr unsigned FirstAuxFrameRegister = RegistersPerFile;
constexpr unsigned NumFrameRegisters = FirstAuxFrameRegister + NumWritableAux;

inline const GeneralRegister &getFrameRegister(unsigned Reg) {
  return getGeneralRegisters(Reg < FirstAuxFrameRegister
                                 ? RegisterFile::Main
                                 : RegisterFile::Aux)[Reg % RegistersPerFile];
}

inline std::optional<uint8_t> findFrameRegister(uint64_t DWARFNumber) {
  for (uint8_t Reg = 0; Reg != NumFrameRegisters; ++Reg)
    if (getFrameRegister(Reg).DWARFNumber == DWARFNumber)
      return Reg;
  return std::nullopt;
}

/// Whether the calling convention has a call leave \p Reg alone.
constexpr bool isKeptAcrossCalls(unsigned Reg) {
  return Reg < FirstAuxFrameRegister ? Reg >= 7 && Reg != mreg::LR
                                     : Reg >= FirstAuxFrameRegister + 6;
}

/// How to find a value, given a frame's registers.
struct FrameRule {
  enum RuleKind : uint8_t {
    Unknown,
    /// It is the register Base plus Offset.
    Value,
    /// It is in memory at that address.
    Memory,
  };

  RuleKind Kind = Unknown;
  uint8_t Base = 0;
  int32_t Offset = 0;

  static FrameRule inRegister(unsigned Reg) { return {Value, uint8_t(Reg), 0}; }

  bool operator==(const FrameRule &Other) const {
    return Kind == Other.Kind && Base == Other.Base && Offset == Other.Offset;
  }
};

/// The caller's state, as seen before an instruction runs.
struct FrameRules {
  /// Unknown for the first function of a context, which has no caller.
  FrameRule ReturnAddress;
  /// The rule for $sp gives the canonical frame address.
  std::array<FrameRule, NumFrameRegisters> Registers;

  /// The rules at the first instruction of a function called through \p Link.
  static FrameRules atEntry(unsigned Link = mreg::LR) {
    FrameRules Rules;
    Rules.ReturnAddress = FrameRule::inRegister(Link);
    for (unsigned Reg = 0; Reg != NumFrameRegisters; ++Reg)
      if (Reg != Link)
        Rules.Registers[Reg] = FrameRule::inRegister(Reg);
    return Rules;
  }

  bool operator==(const FrameRules &Other) const {
    return ReturnAddress == Other.ReturnAddress && Registers == Other.Registers;
  }
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_FRAMERULES_H
