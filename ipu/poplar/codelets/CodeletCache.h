//===-- CodeletCache.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_CODELETS_CODELETCACHE_H
#define IPU_POPLAR_CODELETS_CODELETCACHE_H

#include "ipu/poplar/codelets/Toolchain.h"

namespace ipu {

/// As Toolchain::build, for the one file of \p Input. The object of C or C++ is
/// kept in the user's cache, under all that went into it.
llvm::Expected<Codelets> buildWithCache(Toolchain &Tools,
                                        const CodeletInputs &Input,
                                        const Architecture &Arch,
                                        llvm::ArrayRef<std::string> Flags);

} // namespace ipu

#endif // IPU_POPLAR_CODELETS_CODELETCACHE_H
