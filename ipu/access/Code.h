//===-- Code.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where in a program's code an exception is safe. A chip cannot resume from one
// taken inside a `rpt` loop.

#ifndef IPU_ACCESS_CODE_H
#define IPU_ACCESS_CODE_H

#include "ipu/arch/Instructions.h"
#include <vector>

namespace ipu {

class Image;

struct BreakPlace {
  enum { AsAsked, StartOfBundle, StartOfLoop } Kind = AsAsked;
  uint64_t Address;
};

/// Moves an address in the second word of a bundle to the first, and one in the
/// body of a `rpt` to the `rpt`.
BreakPlace findBreakPlace(const Image &Program, uint64_t Address);

/// Whether \p Address is in one of the program's executable sections.
bool holdsCode(const Image &Program, uint64_t Address);

/// The address of each `rpt` whose body has a store.
std::vector<uint32_t> findStoringLoops(const Image &Program);

/// The program's word at \p Address, or 0 outside its code.
uint32_t getCodeWord(const Image &Program, uint32_t Address);

/// Whether \p Word is an instruction of that form.
bool hasOpcode(uint32_t Word, Opcode Op);

} // namespace ipu

#endif // IPU_ACCESS_CODE_H
