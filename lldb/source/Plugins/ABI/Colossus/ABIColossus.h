//===-- ABIColossus.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_ABICOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_ABICOLOSSUS_H

#include "lldb/Target/ABI.h"

namespace lldb_private::colossus {

class ABIColossus : public ABI {
public:
  static void Initialize();
  static void Terminate();
  static llvm::StringRef GetPluginNameStatic() { return "colossus"; }
  llvm::StringRef GetPluginName() override { return GetPluginNameStatic(); }

  size_t GetRedZoneSize() const override { return 0; }

  using ABI::PrepareTrivialCall;
  bool PrepareTrivialCall(Thread &thread, lldb::addr_t sp,
                          lldb::addr_t function, lldb::addr_t return_address,
                          llvm::ArrayRef<lldb::addr_t> args) const override;
  bool GetArgumentValues(Thread &thread, ValueList &values) const override;
  Status SetReturnValueObject(lldb::StackFrameSP &frame,
                              lldb::ValueObjectSP &value) override;

  bool CreateFunctionEntryUnwindPlan(UnwindPlan &plan) override;
  bool CreateDefaultUnwindPlan(UnwindPlan &plan) override;
  bool RegisterIsVolatile(const RegisterInfo *info) override;
  bool CallFrameAddressIsValid(lldb::addr_t cfa) override;
  bool CodeAddressIsValid(lldb::addr_t pc) override;

  /// The process plugin describes its registers in full.
  void
  AugmentRegisterInfo(std::vector<DynamicRegisterInfo::Register> &) override {}

protected:
  using ABI::GetReturnValueObjectImpl;
  lldb::ValueObjectSP
  GetReturnValueObjectImpl(Thread &thread, CompilerType &type) const override;

private:
  using ABI::ABI;
  static lldb::ABISP CreateInstance(lldb::ProcessSP process,
                                    const ArchSpec &arch);
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_ABICOLOSSUS_H
