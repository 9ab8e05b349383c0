//===-- Report.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_REPORT_H
#define IPU_TOOLS_IPU_RUN_REPORT_H

#include "ipu/access/Device.h"
#include "llvm/Support/raw_ostream.h"

namespace ipu {

/// Says where and why each tile that has not exited is stopped, faults first.
llvm::Error reportUnfinishedTiles(Device &Dev, llvm::raw_ostream &OS);

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_REPORT_H
