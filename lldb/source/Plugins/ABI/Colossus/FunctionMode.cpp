//===-- FunctionMode.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FunctionMode.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/Section.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/Thread.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

// A record is two words: a function's address, and flags whose low two bits are
// its mode.
std::optional<FunctionMode> colossus::GetFunctionMode(const Address &address) {
  const Symbol *function = address.CalculateSymbolContextSymbol();
  if (!function)
    return std::nullopt;
  SectionSP section = address.GetModule()->GetSectionList()->FindSectionByName(
      ConstString(".colossus.modes"));
  DataExtractor records;
  if (section)
    section->GetSectionData(records);
  for (offset_t offset = 0; records.ValidOffsetForDataOfSize(offset, 8);) {
    addr_t start = records.GetU32(&offset);
    uint32_t mode = records.GetU32(&offset) & 3;
    if (mode && start == function->GetFileAddress())
      return FunctionMode(mode);
  }
  return std::nullopt;
}

bool colossus::IsWorker(Thread &thread) {
  return thread.GetRegisterContext()->GetRegisterInfoByName("a0");
}

bool colossus::IsWorkerCode(Thread &thread, const Address &address) {
  return IsWorker(thread) && GetFunctionMode(address).value_or(
                                 FunctionMode::Worker) == FunctionMode::Worker;
}
