//===-- Log.cpp -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/Log.h"

using namespace ipu;
using namespace llvm;

ArrayRef<StringLiteral> ipu::logLevelNames() {
  static constexpr StringLiteral Names[] = {
      "trace", "debug", "info", "warning", "error", "critical", "off"};
  return Names;
}

void Log::write(LogLevel At, const formatv_object_base &Message) const {
  Write(formatv("[ipu {0}] {1}\n", logLevelNames()[unsigned(At)], Message.str())
            .str());
}
