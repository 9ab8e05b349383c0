//===-- RegisterDisplay.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERDISPLAY_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERDISPLAY_H

// What `register read` shows of a tile's registers beyond LLDB's own formats.

#include "lldb/Core/Hooks.h"

namespace lldb_private::colossus {

/// The option `--lanes`.
class OptionGroupLanes : public Hooks::RegisterFormat {
public:
  enum Kind { None, Float, Half, Quarter, F143, F152 };

  llvm::ArrayRef<OptionDefinition> GetDefinitions() override;
  Status SetOptionValue(uint32_t index, llvm::StringRef text,
                        ExecutionContext *) override;
  void OptionParsingStarting(ExecutionContext *) override { m_kind = None; }

  /// Prints a line with the lanes of \p value, if the option was given.
  bool Dump(RegisterContext &context, const RegisterInfo &info,
            const RegisterValue &value, Stream &stream) const override;

private:
  Kind m_kind = None;
};

/// `unavailable`, and why if the device gives a reason.
std::string DescribeUnavailable(RegisterContext &context,
                                const RegisterInfo &info);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERDISPLAY_H
