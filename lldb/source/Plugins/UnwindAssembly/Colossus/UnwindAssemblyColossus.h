//===-- UnwindAssemblyColossus.h --------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_UNWINDASSEMBLY_COLOSSUS_UNWINDASSEMBLYCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_UNWINDASSEMBLY_COLOSSUS_UNWINDASSEMBLYCOLOSSUS_H

#include "lldb/Target/UnwindAssembly.h"

namespace lldb_private::colossus {

/// Offers our analysis of a function's instructions to LLDB's own unwinder,
/// which `image show-unwind` reports on.
class UnwindAssemblyColossus : public UnwindAssembly {
public:
  static void Initialize();
  static void Terminate();
  static llvm::StringRef GetPluginNameStatic() { return "colossus"; }
  llvm::StringRef GetPluginName() override { return GetPluginNameStatic(); }

  bool GetNonCallSiteUnwindPlanFromAssembly(AddressRange &function,
                                            Thread &thread,
                                            UnwindPlan &plan) override;

  // The one plan is exact and cheap, and line tables say where prologues end.
  bool AugmentUnwindPlanFromCallSite(AddressRange &, Thread &,
                                     UnwindPlan &) override {
    return false;
  }
  bool GetFastUnwindPlan(AddressRange &, Thread &, UnwindPlan &) override {
    return false;
  }
  bool FirstNonPrologueInsn(AddressRange &, const ExecutionContext &,
                            Address &) override {
    return false;
  }

private:
  using UnwindAssembly::UnwindAssembly;
  static UnwindAssembly *CreateInstance(const ArchSpec &arch);
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_UNWINDASSEMBLY_COLOSSUS_UNWINDASSEMBLYCOLOSSUS_H
