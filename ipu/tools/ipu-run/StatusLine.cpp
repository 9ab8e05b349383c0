//===-- StatusLine.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StatusLine.h"
#include "llvm/Support/raw_ostream.h"

using namespace ipu;
using namespace llvm;

void StatusLine::erase() {
  if (std::exchange(IsShown, false))
    errs() << "\x1b[K";
}

void StatusLine::update(function_ref<std::string()> Describe) {
  if (Clock::now() < Due)
    return;
  Due = Clock::now() + Period;
  // A terminal without colours may not know how to erase.
  if (!errs().has_colors())
    return;
  errs() << "ipu-run: " + Describe() + "\x1b[K\r";
  IsShown = true;
}

void StatusLine::makeWay(bool EndsLine) {
  erase();
  Due = EndsLine ? Clock::now() + Delay : Clock::time_point::max();
}
