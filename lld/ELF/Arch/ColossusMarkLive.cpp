//===-- ColossusMarkLive.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The libraries do not fit a tile unless their unused sections are collected.
// A program's own should stay, as on a host: a debugger may print a variable or
// call a function that no code refers to.

#include "Colossus.h"
#include "InputFiles.h"
#include "InputSection.h"
#include "MarkLive.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::object;
using namespace lld::elf;

void colossus::markLiveKeepingObjects() {
  SmallVector<InputSectionBase *> roots;
  for (ELFFileBase *file : ctx.objectFiles) {
    if (!file->archiveName.empty())
      continue;
    // Only the header still says whether a section is in a COMDAT group.
    for (auto [sec, header] :
         zip(file->getSections(), file->getELFShdrs<ELF32LE>()))
      if (sec && (sec->flags & SHF_ALLOC) &&
          !(header.sh_flags & (SHF_GROUP | SHF_GNU_RETAIN | SHF_LINK_ORDER)))
        roots.push_back(sec);
  }

  for (InputSectionBase *sec : roots)
    sec->flags |= SHF_GNU_RETAIN;
  markLive<ELF32LE>();
  for (InputSectionBase *sec : roots)
    sec->flags &= ~uint64_t(SHF_GNU_RETAIN);
}
