//===-- Tracepoint.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Session.h"
#include <pvti/pvti.hpp>

using namespace pvti;

void Tracepoint::begin(TraceChannel *Channel, const std::string &Label) {
  if (checkTraceChannel(Channel))
    poplar::core::addMark(Channel->name + ": " + Label, /*Begins=*/true);
}

void Tracepoint::end(TraceChannel *Channel, const std::string &Label) {
  if (checkTraceChannel(Channel))
    poplar::core::addMark(Channel->name + ": " + Label, /*Begins=*/false);
}
