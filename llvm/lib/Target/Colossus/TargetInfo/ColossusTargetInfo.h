//===-- ColossusTargetInfo.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_TARGETINFO_COLOSSUSTARGETINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_TARGETINFO_COLOSSUSTARGETINFO_H

namespace llvm {

class Target;

Target &getTheColossusTarget();

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_TARGETINFO_COLOSSUSTARGETINFO_H
