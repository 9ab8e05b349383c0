//===-- Log.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_LOG_H
#define IPU_SUPPORT_LOG_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/FormatVariadic.h"
#include <functional>

namespace ipu {

enum class LogLevel { Trace, Debug, Info, Warning, Error, Critical, Off };

/// The names of the levels, in their order.
llvm::ArrayRef<llvm::StringLiteral> logLevelNames();

/// Where a device reports what it does. Trace is every TDI access, Debug every
/// injection and system call, and Info every load, resume and stop.
class Log {
public:
  using Sink = std::function<void(llvm::StringRef Line)>;

  Log() = default;
  Log(LogLevel Level, Sink Write) : Level(Level), Write(std::move(Write)) {}

  template <typename... Ts>
  void operator()(LogLevel At, const char *Format, Ts &&...Values) const {
    if (At >= Level)
      write(At, llvm::formatv(Format, std::forward<Ts>(Values)...));
  }

  LogLevel level() const { return Level; }

  /// Passes on a line that another log, at this level, has made.
  void relay(llvm::StringRef Line) const {
    if (Level != LogLevel::Off)
      Write(Line);
  }

private:
  void write(LogLevel At, const llvm::formatv_object_base &Message) const;

  LogLevel Level = LogLevel::Off;
  Sink Write;
};

} // namespace ipu

#endif // IPU_SUPPORT_LOG_H
