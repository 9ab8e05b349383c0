//===-- AvailableVTypes.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_AVAILABLEVTYPES_H
#define IPU_RUNTIME_INCLUDE_POPLAR_AVAILABLEVTYPES_H

// The layouts that vertex state can use on this CPU. Code asks only whether a
// name is defined. The choice for each CPU is inferred from Poplar's guide.

#define VECTOR_AVAIL_SCALED_PTR128 1
#define VECTOR_AVAIL_SHORT_SPAN 1

// These cannot reach all the memory of the later CPUs.
#if __IPU_ARCH_VERSION__ == 1
#define VECTOR_AVAIL_SCALED_PTR32 1
#define VECTOR_AVAIL_SCALED_PTR64 1
#define VECTORLIST_AVAIL_DELTAN 1
#endif

#endif // IPU_RUNTIME_INCLUDE_POPLAR_AVAILABLEVTYPES_H
