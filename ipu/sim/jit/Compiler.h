//===-- Compiler.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_COMPILER_H
#define IPU_SIM_JIT_COMPILER_H

// The interface of libipu-jit.so. It holds LLVM's back end for the host, which
// takes longer to load than a small program takes to run.

#include "ipu/sim/jit/Region.h"
#include "llvm/Support/Error.h"

namespace ipu::sim::jit {

class Compiler {
public:
  virtual ~Compiler() = default;

  /// The code lasts as long as this does, and \p R has to.
  virtual llvm::Expected<RegionCode> compile(const Region &R) = 0;
};

using CompilerFactory =
    llvm::Expected<std::unique_ptr<Compiler>>(const Architecture &);

} // namespace ipu::sim::jit

/// The library's one export.
extern "C" ipu::sim::jit::CompilerFactory *const IPUCreateCompiler;

#endif // IPU_SIM_JIT_COMPILER_H
