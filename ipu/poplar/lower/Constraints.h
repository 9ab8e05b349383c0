//===-- Constraints.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_CONSTRAINTS_H
#define IPU_POPLAR_LOWER_CONSTRAINTS_H

#include "ipu/vertex/VertexClass.h"
#include "llvm/Support/Error.h"
#include <array>

namespace ipu {

/// Two things that a vertex wants apart: `elem(*a) != elem(**b)`.
struct Constraint {
  struct Side {
    /// An index into the class's fields.
    unsigned Field;
    /// `*a` is the table of a field that has one, and `**a` its rows.
    bool IsTable;
  };

  /// Whether they need different regions, and not just memory elements.
  bool ByRegion;
  std::array<Side, 2> Sides;

  static llvm::Expected<Constraint> parse(llvm::StringRef Text,
                                          const VertexClass &Class);
};

} // namespace ipu

#endif // IPU_POPLAR_LOWER_CONSTRAINTS_H
