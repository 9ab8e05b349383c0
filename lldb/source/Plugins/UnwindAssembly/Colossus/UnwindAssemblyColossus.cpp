//===-- UnwindAssemblyColossus.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UnwindAssemblyColossus.h"
#include "ipu/analysis/unwind/PrologueAnalysis.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Symbol/UnwindPlan.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/Thread.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::FrameRule;

LLDB_PLUGIN_DEFINE(UnwindAssemblyColossus)

UnwindAssembly *UnwindAssemblyColossus::CreateInstance(const ArchSpec &arch) {
  if (arch.GetMachine() != llvm::Triple::colossus)
    return nullptr;
  return new UnwindAssemblyColossus(arch);
}

void UnwindAssemblyColossus::Initialize() {
  PluginManager::RegisterPlugin(GetPluginNameStatic(),
                                "Finds frames from a tile's instructions.",
                                CreateInstance);
}

void UnwindAssemblyColossus::Terminate() {
  PluginManager::UnregisterPlugin(CreateInstance);
}

static uint32_t ToDWARF(unsigned reg) {
  return ipu::getFrameRegister(reg).DWARFNumber.value_or(LLDB_INVALID_REGNUM);
}

/// Returns whether a row can state \p rule.
static bool SetRule(UnwindPlan::Row &row, unsigned reg, FrameRule rule,
                    FrameRule cfa) {
  UnwindPlan::Row::RegisterLocation location;
  if (rule == FrameRule::inRegister(reg))
    return true;
  if (rule == FrameRule::inRegister(rule.Base))
    location.SetInRegister(ToDWARF(rule.Base));
  else if (rule.Kind == FrameRule::Memory && rule.Base == cfa.Base)
    location.SetAtCFAPlusOffset(rule.Offset - cfa.Offset);
  else
    location.SetUndefined();
  row.SetRegisterInfo(ToDWARF(reg), location);
  return !location.IsUndefined();
}

// This plan outranks CFI, so a function that is not fully understood gets none.
bool UnwindAssemblyColossus::GetNonCallSiteUnwindPlanFromAssembly(
    AddressRange &function, Thread &thread, UnwindPlan &plan) {
  const Address &start = function.GetBaseAddress();
  ipu::PrologueAnalysis::Code code{
      uint32_t(start.GetFileAddress()),
      std::vector<uint8_t>(function.GetByteSize())};
  Status error;
  if (thread.CalculateTarget()->ReadMemory(start, code.Bytes.data(),
                                           code.Bytes.size(),
                                           error) != code.Bytes.size())
    return false;

  plan.Clear();
  ipu::PrologueAnalysis analysis(code, /*Entries=*/{}, code.Address);
  for (const auto &[address, found] : analysis.getRows()) {
    FrameRule cfa = found.Rules.Registers[ipu::mreg::SP];
    auto row = std::make_shared<UnwindPlan::Row>();
    if (cfa.Kind != FrameRule::Value ||
        !SetRule(*row, ipu::mreg::LR, found.Rules.ReturnAddress, cfa))
      return false;
    row->SetOffset(address - code.Address);
    row->GetCFAValue().SetIsRegisterPlusOffset(ToDWARF(cfa.Base), cfa.Offset);
    for (auto [reg, rule] : llvm::enumerate(found.Rules.Registers))
      if (reg != ipu::mreg::SP && reg != ipu::mreg::LR)
        SetRule(*row, reg, rule, cfa);
    plan.AppendRow(row);
  }
  plan.SetRegisterKind(eRegisterKindDWARF);
  plan.SetReturnAddressRegister(ToDWARF(ipu::mreg::LR));
  plan.SetPlanValidAddressRange(function);
  plan.SetSourceName("colossus prologue analysis");
  plan.SetSourcedFromCompiler(eLazyBoolNo);
  plan.SetUnwindPlanValidAtAllInstructions(eLazyBoolYes);
  plan.SetUnwindPlanForSignalTrap(eLazyBoolNo);
  return plan.GetRowCount() != 0;
}
