//===-- ColossusLayoutChecker.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSLAYOUTCHECKER_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSLAYOUTCHECKER_H

#include "llvm/ADT/MapVector.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include <memory>
#include <vector>

namespace llvm {

class MCAssembler;
class MCFragment;
class MCSection;

/// Checks the rules that depend on where instructions end up: their alignment,
/// and the bodies of rpt, whose size is often a difference of later labels.
class ColossusLayoutChecker {
public:
  explicit ColossusLayoutChecker(std::unique_ptr<MCInstrInfo> MII)
      : MII(std::move(MII)) {}

  void allowInvalidRepeat() { ChecksRepeats = false; }

  /// Notes that \p Inst is at \p Offset in \p Fragment.
  void add(const MCInst &Inst, const MCFragment &Fragment, uint64_t Offset);

  /// Reports every error, once the layout is final.
  void check(const MCAssembler &Asm) const;

private:
  struct Placed {
    const MCFragment *Fragment;
    uint64_t Offset;
    SMLoc Loc;
    unsigned Opcode; ///< For a bundle, that of its main instruction.
    bool IsBundle;
    bool IsRepeatable;
    MCOperand BodySize; ///< Valid only for rpt.
  };
  using ByAddress = DenseMap<uint64_t, const Placed *>;

  static void checkRepeat(const MCAssembler &Asm, const Placed &Repeat,
                          uint64_t Address, const ByAddress &Section);

  std::unique_ptr<MCInstrInfo> MII;
  MapVector<const MCSection *, std::vector<Placed>> Sections;
  bool ChecksRepeats = true;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSLAYOUTCHECKER_H
