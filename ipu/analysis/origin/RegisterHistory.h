//===-- RegisterHistory.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds the last write to a register, by reading a context's instructions
// backwards. The instruction table says what each writes.

#ifndef IPU_ANALYSIS_ORIGIN_REGISTERHISTORY_H
#define IPU_ANALYSIS_ORIGIN_REGISTERHISTORY_H

#include "ipu/analysis/origin/Origin.h"
#include "ipu/analysis/origin/Routines.h"

namespace ipu::origin {

/// The first register of \p Operand, numbered as in FrameRules.h.
inline unsigned getRegister(const Instruction &I, unsigned Operand) {
  return I.Operands[Operand] +
         (I.Form->Operands[Operand].isMain() ? 0 : FirstAuxFrameRegister);
}

/// Whether \p Reg is one of those that always read 0.
inline bool isZeroRegister(unsigned Reg) {
  return Reg >= NumFrameRegisters ||
         (Reg > mreg::VertexBase && Reg < FirstAuxFrameRegister);
}

/// The load of \p I that fills \p Reg, or null.
const AccessInfo *findLoad(const Instruction &I, unsigned Reg);

struct RegisterWrite {
  /// Computed stands for any instruction or call. The others end a chain.
  Hop::HopKind Kind = Hop::Computed;
  /// For a call, the routine's first instruction.
  HistoryEvent Event;
  unsigned Reg = 0;
  uint32_t Value = 0;

  /// Of an instruction or a call.
  History::Registers Before = {};
  std::optional<Instruction> I = {};

  struct Call {
    Routine Callee;
    /// The instruction that made it.
    HistoryEvent Site;
    uint64_t Result;
  };
  std::optional<Call> Returned = {};

  /// The writes of the registers in Before, as far as they have been found.
  mutable llvm::SmallVector<const RegisterWrite *, 2> Inputs = {};

  /// The load that has filled the register, or null.
  const AccessInfo *getLoad() const { return I ? findLoad(*I, Reg) : nullptr; }
  /// The bit of memory that a load has put in bit \p Index of the register.
  /// Gives nothing for those that it fills with zeros or a sign.
  std::optional<uint32_t> findLoadedBit(unsigned Index) const;
};

/// After a failure, all registers seem to be forgotten until takeError().
class RegisterHistory {
public:
  /// \p Code and \p Program must outlive it.
  RegisterHistory(History &Hist, unsigned Tile, const Image &Code,
                  const Unwinder &Program, HistoryEvents::Check CanGoOn);
  ~RegisterHistory() { llvm::consumeError(std::move(Failure)); }

  llvm::Error takeError() { return std::move(Failure); }

  History::Registers readRegisters(const Position &When, unsigned Context);
  /// The instruction of \p Event, or both of its bundle.
  llvm::SmallVector<Instruction, 2> decodeAt(const HistoryEvent &Event);

  /// The write that left \p Value in \p Reg, as the context of \p From had it
  /// just before that. The same write is always the same object.
  const RegisterWrite &find(unsigned Reg, const HistoryEvent &From,
                            uint32_t Value);
  const RegisterWrite &findInput(const RegisterWrite &Reader, unsigned Reg);

  /// Drops the writes found so far, and the code that was read for them.
  void clear();

private:
  /// Keeps a failure for later, and gives an empty value in its place.
  template <typename T> T keep(llvm::Expected<T> Result);
  std::optional<HistoryEvent> next(HistoryEvents &Events, unsigned Context);
  uint32_t readAfter(const HistoryEvent &Event, unsigned Reg);
  Image::Range findFunction(uint32_t PC) const;
  std::optional<HistoryEvent> leap(const RegisterWrite &Wanted,
                                   const HistoryEvent &From);
  void search(RegisterWrite &Wanted, const HistoryEvent &From);
  void findLaunch(RegisterWrite &Wanted, const HistoryEvent &From);
  std::optional<HistoryEvent> findReturn(const HistoryEvent &Entry,
                                         const HistoryEvent &Inside,
                                         const HistoryEvent &From);
  void recogniseCall(RegisterWrite &Write, const HistoryEvent &From);

  History &Hist;
  const unsigned Tile;
  const Image &Code;
  const Unwinder &Program;
  const HistoryEvents::Check CanGoOn;
  const std::vector<uint32_t> Functions;
  llvm::Error Failure = llvm::Error::success();

  /// By address. A program may make its code as it runs, so it is read from
  /// history.
  std::map<uint32_t, std::vector<uint8_t>> Blocks;
  std::map<std::tuple<Position, Hop::HopKind, unsigned, unsigned>,
           RegisterWrite>
      Known;
};

} // namespace ipu::origin

#endif // IPU_ANALYSIS_ORIGIN_REGISTERHISTORY_H
