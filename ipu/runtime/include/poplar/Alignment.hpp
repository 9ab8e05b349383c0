//===-- Alignment.hpp -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_ALIGNMENT_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_ALIGNMENT_HPP

// PopLibs includes this header and uses no name from it. What Poplar's declares
// is unknown, so this one declares nothing.

#endif // IPU_RUNTIME_INCLUDE_POPLAR_ALIGNMENT_HPP
