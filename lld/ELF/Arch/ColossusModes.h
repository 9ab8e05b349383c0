//===-- ColossusModes.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLD_ELF_ARCH_COLOSSUSMODES_H
#define LLD_ELF_ARCH_COLOSSUSMODES_H

#include "Colossus.h"
#include "Symbols.h"

namespace lld::elf::colossus {

// What the compiler says of a function. Assembly's mode is Unknown.
struct Record {
  Mode mode = Mode::Unknown;
  bool passesFloat = false;
};

// The .colossus.modes sections of all inputs.
class Records {
public:
  Records();
  Record lookup(const Symbol *sym, int64_t addend = 0) const {
    const auto *d = dyn_cast_or_null<Defined>(sym);
    return d ? map.lookup({d->section, d->value + addend}) : Record();
  }

  // Whether the assembly at this place can reach an $a register, a bundle, or
  // worker code that passes floats. If so, it passes floats as a worker does.
  bool isWorkerAssembly(const Defined &sym, int64_t addend) const;

private:
  llvm::DenseMap<std::pair<const SectionBase *, uint64_t>, Record> map;
};

} // namespace lld::elf::colossus

#endif // LLD_ELF_ARCH_COLOSSUSMODES_H
