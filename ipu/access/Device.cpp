//===-- Device.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Device.h"
#include "ipu/access/Host.h"

using namespace ipu;
using namespace llvm;

Host::~Host() = default;

Expected<std::vector<uint32_t>>
Device::readConfigurations(unsigned Ipu, ArrayRef<uint32_t> Offsets) {
  std::vector<uint32_t> Values;
  for (uint32_t Offset : Offsets)
    if (Error E =
            readConfiguration(Ipu, Offset).moveInto(Values.emplace_back()))
      return E;
  return Values;
}
