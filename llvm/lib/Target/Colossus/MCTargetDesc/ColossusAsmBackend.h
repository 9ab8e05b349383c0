//===-- ColossusAsmBackend.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSASMBACKEND_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSASMBACKEND_H

#include "MCTargetDesc/ColossusFixupKinds.h"
#include "MCTargetDesc/ColossusLayoutChecker.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/MC/MCAsmBackend.h"

namespace llvm {

class ColossusAsmBackend final : public MCAsmBackend {
public:
  explicit ColossusAsmBackend(std::unique_ptr<MCInstrInfo> MII)
      : MCAsmBackend(endianness::little), Checker(std::move(MII)) {}

  ColossusLayoutChecker &getLayoutChecker() { return Checker; }

  /// The streamer, which has an encoder, supplies the padding for code.
  void setNop(StringRef Bytes) { Nop = Bytes; }

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override;

  unsigned getNumFixupKinds() const override {
    return Colossus::NumTargetFixupKinds;
  }
  std::optional<MCFixupKind> getFixupKind(StringRef Name) const override;
  const MCFixupKindInfo &getFixupKindInfo(MCFixupKind Kind) const override;
  bool shouldForceRelocation(const MCAssembler &Asm, const MCFixup &Fixup,
                             const MCValue &Target,
                             const MCSubtargetInfo *STI) override;
  void applyFixup(const MCAssembler &Asm, const MCFixup &Fixup,
                  const MCValue &Target, MutableArrayRef<char> Data,
                  uint64_t Value, bool IsResolved,
                  const MCSubtargetInfo *STI) const override;

  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *STI) const override;
  void finishLayout(const MCAssembler &Asm) const override {
    Checker.check(Asm);
  }

private:
  ColossusLayoutChecker Checker;
  SmallString<4> Nop;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSASMBACKEND_H
