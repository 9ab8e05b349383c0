//===-- Colossus.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLD_ELF_ARCH_COLOSSUS_H
#define LLD_ELF_ARCH_COLOSSUS_H

#include "llvm/ADT/ArrayRef.h"

namespace ipu {
struct Architecture;
} // namespace ipu

namespace lld::elf {

class TargetInfo;
TargetInfo *getColossusTargetInfo();

namespace colossus {

// The architecture of the first input that names one, or else ipu21.
const ipu::Architecture &getArchitecture();

// ColossusCallees.cpp

// Adds the tables by which a call through a pointer finds its callee's mode.
void addCalleeTables();

// ColossusExchange.cpp

// The first address above the memory elements from which the supervisor fetches
// during an exchange, or 0 if there is no exchange code.
uint64_t getEndOfExchangeElements();
// Warns of data that a linker script has put in those elements.
void checkExchange();

// ColossusFrames.cpp

// Warns of each function whose frame is larger than its whole stack.
void checkFrames();
// Adds up how far `code` lowers $sp by constants, until it calls or raises it.
// Assembly may run into another function, so there a jump ends it too.
uint64_t getFrameSize(llvm::ArrayRef<uint8_t> code, bool isAssembly);

// ColossusLayout.cpp

// Places the sections in tile memory, unless a linker script does.
void addDefaultLayout();
// Reports what does not fit, once addresses are final.
void checkLayout();

// ColossusMarkLive.cpp

// For -z keep-objects: --gc-sections then collects only from archives and
// COMDAT groups.
void markLiveKeepingObjects();

// ColossusModes.cpp

// The values are those of the two low bits of ColossusABI::ModeFlags.
enum class Mode { Unknown, Worker, Supervisor, Both };

Mode getModeOfMain();
// Extracts NAME from an archive wherever __supervisor_NAME is undefined.
void extractOrdinaryNames();
// Binds __supervisor_NAME to NAME, unless workers have a NAME of their own.
void redirectSupervisorNames();
// Reports each direct call that would pass a float in the wrong registers.
void checkCalls();

// ColossusStackSizes.cpp

// Warns of each stack declaration that names no symbol, or too few bytes.
void checkStackSizes();

} // namespace colossus
} // namespace lld::elf

#endif // LLD_ELF_ARCH_COLOSSUS_H
