//===-- LibraryFrames.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LibraryFrames.h"
#include "ipu/analysis/unwind/Symbolizer.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Breakpoint/BreakpointResolver.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/StopInfo.h"
#include "lldb/Target/Thread.h"

using namespace lldb;
using namespace lldb_private;

bool colossus::IsUsersCode(const SymbolContext &place) {
  return ipu::isUsersCode({place.GetFunctionName().GetString(),
                           place.line_entry.GetFile().GetPath()});
}

bool colossus::IsLibraryFrame(StackFrame &frame) {
  const SymbolContext &place = frame.GetSymbolContext(eSymbolContextEverything);
  return place.line_entry.GetFile() && !IsUsersCode(place);
}

std::vector<SymbolContext> colossus::FindCallsFromUser(const Address &address) {
  std::vector<SymbolContext> calls(1);
  address.CalculateSymbolContext(&calls.front());
  for (Address call; !IsUsersCode(calls.back());) {
    SymbolContext caller;
    if (!calls.back().GetParentOfInlinedScope(address, caller, call))
      return {calls.front()};
    calls.push_back(caller);
  }
  return calls;
}

/// Whether \p breakpoint was set on the function or the file of \p call.
static bool IsSetOn(Breakpoint &breakpoint, const SymbolContext &call) {
  // Only this form of a resolver tells what it looks for.
  StructuredData::ObjectSP resolver =
      breakpoint.GetResolver()->SerializeToStructuredData();
  auto get = [&](llvm::StringRef key) {
    return resolver ? resolver->GetObjectForDotSeparatedPath(
                          ("Options." + key).str())
                    : nullptr;
  };
  llvm::StringRef function = call.GetFunctionName();
  if (StructuredData::ObjectSP file = get("FileName"))
    return FileSpec::Match(FileSpec(file->GetStringValue()),
                           call.line_entry.GetFile());
  if (StructuredData::ObjectSP pattern = get("Regex"))
    return RegularExpression(pattern->GetStringValue()).Execute(function);
  StructuredData::ObjectSP names = get("SymbolNames");
  return names && !names->GetAsArray()->ForEach([&](auto *name) {
    return !ipu::isFunctionNamed(function, name->GetStringValue());
  });
}

uint32_t colossus::CountHiddenFrames(Thread &thread) {
  StopInfoSP stop = thread.GetStopInfo();
  if (!stop || stop->GetStopReason() != eStopReasonBreakpoint)
    return 0;
  BreakpointSiteSP site =
      thread.GetProcess()->GetBreakpointSiteList().FindByID(stop->GetValue());
  if (!site || site->IsInternal())
    return 0;

  std::vector<SymbolContext> calls =
      FindCallsFromUser(site->GetConstituentAtIndex(0)->GetAddress());
  for (auto [depth, call] : llvm::enumerate(calls))
    for (size_t index = 0; index != site->GetNumberOfConstituents(); ++index)
      if (depth + 1 == calls.size() ||
          IsSetOn(site->GetConstituentAtIndex(index)->GetBreakpoint(), call))
        return depth;
  return 0;
}
