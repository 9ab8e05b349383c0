//===-- ColossusBaseInfo.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSBASEINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSBASEINFO_H

#include "MCTargetDesc/ColossusMCTargetDesc.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"

namespace llvm {

/// The TSFlags of class Form in ColossusInstrFormats.td.
namespace ColossusII {
inline bool isAux(const MCInstrDesc &Desc) { return Desc.TSFlags & 1; }
inline bool canCoissue(const MCInstrDesc &Desc) { return Desc.TSFlags & 2; }
inline bool isControl(const MCInstrDesc &Desc) { return Desc.TSFlags & 4; }
inline bool isSystem(const MCInstrDesc &Desc) { return Desc.TSFlags & 8; }
inline unsigned modes(const MCInstrDesc &Desc) { return Desc.TSFlags >> 4 & 3; }
inline unsigned archs(const MCInstrDesc &Desc) { return Desc.TSFlags >> 6 & 7; }
} // namespace ColossusII

/// The operand type of an immediate is its kind plus the width of its field.
namespace ColossusOp {
enum Kind : uint8_t { Unsigned = 32, Signed = 64, High = 96, Address = 128 };
static_assert(unsigned(Unsigned) >= MCOI::OPERAND_FIRST_TARGET);

constexpr uint8_t makeType(Kind K, unsigned Width) { return K + Width; }
inline Kind kind(const MCOperandInfo &Op) { return Kind(Op.OperandType & ~31); }
inline unsigned width(const MCOperandInfo &Op) { return Op.OperandType & 31; }
} // namespace ColossusOp

namespace Colossus {

enum ModeMask : unsigned { InWorker = 1, InSupervisor = 2, InBoth = 3 };
enum ArchMask : unsigned { OnIPU1 = 1, OnIPU2 = 2, OnIPU21 = 4 };

/// The contexts that code for \p STI may run in.
ModeMask getMode(const MCSubtargetInfo &STI);

/// The architecture that \p STI names, if it names one.
std::optional<ArchMask> getArch(const MCSubtargetInfo &STI);

inline bool isRepeat(unsigned Opcode) {
  return Opcode == RPT_mz || Opcode == RPT_zz;
}

inline bool isSendPicP(unsigned Opcode) {
  return Opcode == SENDPICP_zzzz || Opcode == SENDPICP_zzzzzz;
}

/// Set in both words of a bundle.
constexpr uint32_t BundleBit = 1u << 31;

/// The data word of sendpicp holds the receive source above a pointer this
/// wide.
constexpr unsigned ReceivePointerBits = 18;

/// A bundle is a BUNDLE whose operands are its main and its aux instruction.
MCInst makeBundle(const MCInst &Main, const MCInst &Aux, MCContext &Ctx);

/// The two instructions of a bundle, or a lone instruction itself.
SmallVector<const MCInst *, 2> members(const MCInst &Inst);

/// The register of a class whose (lowest) number is \p Number, if any.
MCRegister getRegister(const MCRegisterInfo &MRI, unsigned ClassID,
                       unsigned Number);

/// The register with a name such as `sp` or `azero`, if there is one.
MCRegister findRegisterByRole(StringRef Name);

/// The indices of the operands that assembly shows: an updated register is in
/// an MCInst twice, but is written once.
SmallVector<unsigned, 6> writtenOperands(const MCInstrDesc &Desc);

struct FormSyntax {
  const char *Mnemonic;
  const char *Syntax; ///< As in the table: "{d}, {a}, {b}+=, {i}".
  unsigned Opcode;
};

/// Every form, in order of name: a signed one comes before its unsigned twin.
ArrayRef<FormSyntax> forms();

struct ControlName {
  const char *Name;
  uint8_t Value;
  uint8_t Modes;
  uint8_t Archs;
};

/// The control register called $Name, if any.
const ControlName *findControlName(StringRef Name);

} // namespace Colossus
} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSBASEINFO_H
