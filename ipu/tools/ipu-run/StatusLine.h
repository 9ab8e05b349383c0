//===-- StatusLine.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_STATUSLINE_H
#define IPU_TOOLS_IPU_RUN_STATUSLINE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>
#include <string>

namespace ipu {

/// Shows how far a long operation has got, if standard error is a terminal.
class StatusLine {
public:
  ~StatusLine() { erase(); }

  /// \p Describe is called seldom.
  void update(llvm::function_ref<std::string()> Describe);
  /// Must precede other output. The line stays away for as long as that flows,
  /// and after any that does not end its line.
  void makeWay(bool EndsLine = true);

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds Delay{1000}, Period{250};

  void erase();

  Clock::time_point Due = Clock::now() + Delay;
  bool IsShown = false;
};

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_STATUSLINE_H
