//===-- Operations.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The numbers that went into a computation, and the one that came out.

#ifndef IPU_ANALYSIS_ORIGIN_OPERATIONS_H
#define IPU_ANALYSIS_ORIGIN_OPERATIONS_H

#include "ipu/analysis/origin/BitFlow.h"

namespace ipu::origin {

/// Says in \p To what made \p Made, and from what. If it is a NaN or an
/// infinity, the operand that was one is to be followed. \p Type is what the
/// bits were later taken for, if that is known.
void describeOperation(WrittenBits Made, std::optional<NumberType> Type,
                       Hop &To);

/// Adds to \p To the lanes that \p I reads for \p Lane of its result, or
/// without one all of them.
void addLanes(const Instruction &I, const History::Registers &Before,
              std::optional<unsigned> Lane, Hop &To);

/// The index of an operand that is a NaN, or else of an infinity.
std::optional<unsigned> findNaNOrInfinity(llvm::ArrayRef<RegisterNumber> All);

} // namespace ipu::origin

#endif // IPU_ANALYSIS_ORIGIN_OPERATIONS_H
