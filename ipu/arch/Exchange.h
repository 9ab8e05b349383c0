//===-- Exchange.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_EXCHANGE_H
#define IPU_ARCH_EXCHANGE_H

// What the linker and the simulator both know of an exchange.

#include <cstdint>

namespace ipu {

/// The supervisor fetches up to this many bytes past its PC. An exchange must
/// not use a bank from which it does.
constexpr uint32_t FetchAhead = 64;

} // namespace ipu

#endif // IPU_ARCH_EXCHANGE_H
