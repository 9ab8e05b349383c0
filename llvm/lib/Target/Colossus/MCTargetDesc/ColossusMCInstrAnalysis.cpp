//===-- ColossusMCInstrAnalysis.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusBaseInfo.h"
#include "llvm/MC/MCInstrAnalysis.h"

using namespace llvm;

namespace {

/// Answers for a bundle by its main instruction, since no aux one branches.
class ColossusMCInstrAnalysis final : public MCInstrAnalysis {
public:
  using MCInstrAnalysis::MCInstrAnalysis;

  bool isBranch(const MCInst &Inst) const override {
    return desc(Inst).isBranch();
  }
  bool isConditionalBranch(const MCInst &Inst) const override {
    return desc(Inst).isConditionalBranch();
  }
  bool isUnconditionalBranch(const MCInst &Inst) const override {
    return desc(Inst).isUnconditionalBranch();
  }
  bool isIndirectBranch(const MCInst &Inst) const override {
    return desc(Inst).isIndirectBranch();
  }
  bool isCall(const MCInst &Inst) const override { return desc(Inst).isCall(); }
  bool isReturn(const MCInst &Inst) const override {
    const MCInst &Main = main(Inst);
    if (Main.getOpcode() == Colossus::BR_m)
      return Main.getOperand(0).getReg() == Colossus::M10;
    return desc(Inst).isReturn();
  }
  bool isTerminator(const MCInst &Inst) const override {
    return desc(Inst).isTerminator();
  }

  // A debugger must also step singly over whatever stops, waits or starts a
  // worker, and not run past it to a breakpoint.
  bool mayAffectControlFlow(const MCInst &Inst,
                            const MCRegisterInfo &) const override {
    return ColossusII::isControl(desc(Inst)) ||
           is_contained({Colossus::RUN_mmz, Colossus::RUNALL_mmz,
                         Colossus::SANS_z, Colossus::SYNC_z, Colossus::TRAP_z},
                        main(Inst).getOpcode());
  }

  bool evaluateBranch(const MCInst &Inst, uint64_t Addr, uint64_t Size,
                      uint64_t &Target) const override {
    for (auto [Info, Op] : zip(desc(Inst).operands(), main(Inst))) {
      if (Op.isImm() && ColossusOp::kind(Info) == ColossusOp::Address) {
        Target = Op.getImm();
        return true;
      }
    }
    return false;
  }

private:
  static const MCInst &main(const MCInst &Inst) {
    return *Colossus::members(Inst).front();
  }
  const MCInstrDesc &desc(const MCInst &Inst) const {
    return Info->get(main(Inst).getOpcode());
  }
};

} // namespace

MCInstrAnalysis *llvm::createColossusMCInstrAnalysis(const MCInstrInfo *MII) {
  return new ColossusMCInstrAnalysis(MII);
}
