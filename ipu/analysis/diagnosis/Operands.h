//===-- Operands.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_OPERANDS_H
#define IPU_ANALYSIS_DIAGNOSIS_OPERANDS_H

// What a faulting instruction was working on. It has had no effect, so its
// operands are still in their registers.

#include "ipu/analysis/unwind/Unwinder.h"
#include "ipu/arch/Instructions.h"

namespace ipu::diagnosis {

/// An instruction, with the values that it reads.
struct LoadedInstruction : Instruction {
  LoadedInstruction(const Instruction &I, ContextReader &Context);

  /// For each operand, a word for each register, or the constant. Empty for one
  /// that is only written.
  std::array<llvm::SmallVector<uint32_t, 4>, MaxOperands> Values;
};

struct Access {
  uint32_t Address;
  unsigned Size;
  bool IsStore;
  /// The operand that the instruction moves on afterwards, if there is one.
  std::optional<unsigned> Pointer = {};
  /// Which of that operand's packed addresses it is.
  unsigned Slot = 0;
  /// In bytes.
  int32_t Step = 0;
};

llvm::SmallVector<Access, 3> getAccesses(const LoadedInstruction &I);

/// What a main register is to the instruction that reads it.
enum class OperandRole { Other, Index, PackedAddresses, PackedStrides };

OperandRole getRole(const Instruction &I, unsigned Operand);

/// The numbers in an operand that a floating-point instruction reads, with a
/// broadcast spelled out. Empty if it holds none.
llvm::SmallVector<double, 8> getLanes(const LoadedInstruction &I,
                                      unsigned Operand);

/// A line for each lane of \p I that raises an exception which \p Control, a
/// value of $FP_CTL, makes a fault. It knows nothing of the accumulators.
std::vector<std::string> findFaultingLanes(const LoadedInstruction &I,
                                           uint32_t Control);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_OPERANDS_H
