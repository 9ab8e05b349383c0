//===-- Colossus.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLD_ELF_ARCH_COLOSSUS_H
#define LLD_ELF_ARCH_COLOSSUS_H

#include <cstdint>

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

} // namespace colossus
} // namespace lld::elf

#endif // LLD_ELF_ARCH_COLOSSUS_H
