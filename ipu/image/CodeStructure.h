//===-- CodeStructure.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The bundles and `rpt` loops of a program's code.

#ifndef IPU_IMAGE_CODESTRUCTURE_H
#define IPU_IMAGE_CODESTRUCTURE_H

#include "ipu/arch/Instructions.h"
#include <vector>

namespace ipu {

class Image;

constexpr uint32_t BundleSize = 8;

/// A `rpt` whose body a chip would accept.
struct RepeatLoop {
  /// The `rpt`, or its bundle.
  uint32_t Head = 0;
  uint32_t First = 0;
  /// Just after the body.
  uint32_t End = 0;

  /// In bundles.
  uint32_t size() const { return (End - First) / BundleSize; }
  bool contains(uint64_t Address) const {
    return Address >= First && Address < End;
  }
};

/// Moves an address in the second word of a bundle to the first.
uint64_t findBreakPlace(const Image &Program, uint64_t Address);

/// Whether \p Address is in one of the program's executable sections.
bool holdsCode(const Image &Program, uint64_t Address);

/// The loop whose `rpt` is at \p Address.
std::optional<RepeatLoop> getLoopAt(const Image &Program, uint32_t Address);

/// The loop whose body holds \p Address.
std::optional<RepeatLoop> findLoopAround(const Image &Program,
                                         uint32_t Address);

std::vector<RepeatLoop> findLoops(const Image &Program);

/// The address of every `sync`.
std::vector<uint32_t> findSyncs(const Image &Program);

/// The program's word at \p Address, or 0 outside its code.
uint32_t getCodeWord(const Image &Program, uint32_t Address);

/// Whether \p Word is an instruction of that form.
bool hasOpcode(uint32_t Word, Opcode Op);

inline bool isRepeat(uint32_t Word) {
  return hasOpcode(Word, Opcode::RPT_mz) || hasOpcode(Word, Opcode::RPT_zz);
}

} // namespace ipu

#endif // IPU_IMAGE_CODESTRUCTURE_H
