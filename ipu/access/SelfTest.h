//===-- SelfTest.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SELFTEST_H
#define IPU_ACCESS_SELFTEST_H

#include "ipu/access/Device.h"

namespace ipu {

struct SelfTestResult {
  std::string Check;
  /// The tiles that failed it.
  TileSet Failed;
  /// What the first of those read.
  std::string Detail;
};

/// Checks that each tile's debug interface is where we expect it, and holds
/// what it could. It only reads, so a running program does not notice.
llvm::Expected<std::vector<SelfTestResult>> selfTest(Device &Dev);

/// The configuration registers that it reads of each IPU.
std::vector<uint32_t> getSelfTestOffsets(const DeviceSpec &Spec);

} // namespace ipu

#endif // IPU_ACCESS_SELFTEST_H
