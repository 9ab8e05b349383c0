//===-- ieeefp.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Stands in for newlib's list of processors.

#ifndef IPU_RUNTIME_INCLUDE_MACHINE_IEEEFP_H
#define IPU_RUNTIME_INCLUDE_MACHINE_IEEEFP_H

#define __IEEE_LITTLE_ENDIAN

// The newer float functions compute in double, which a tile does in software.
#define __OBSOLETE_MATH 1

#endif // IPU_RUNTIME_INCLUDE_MACHINE_IEEEFP_H
