//===-- ThreadColossus.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ThreadColossus.h"
#include "ProcessColossus.h"
#include "RegisterContextColossus.h"
#include "StopInfoColossus.h"
#include "UnwindColossus.h"
#include "ipu/analysis/stepping/Goals.h"
#include "ipu/analysis/unwind/GraphPosition.h"
#include "lldb/Breakpoint/BreakpointSite.h"
#include "lldb/Target/StopInfo.h"
#include "lldb/Target/ThreadPlanStepRange.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {
/// Names a member that LLDB keeps for subclasses.
struct RangePlan : ThreadPlanStepRange {
  using ThreadPlanStepRange::m_address_ranges;
};
} // namespace

ThreadColossus::ThreadColossus(ProcessColossus &process, unsigned context)
    : Thread(process, ContextToID(context)),
      m_name(ipu::getContextName(context)) {}

StopInfoSP ThreadColossus::MakeStopInfo(const ipu::ContextStatus &status) {
  // A core file has no breakpoints, and holds what LLDB said of them.
  if (!GetProcess()->IsLiveDebugSession() && !status.Cause.Detail.empty() &&
      status.Reason != ipu::StopReason::None)
    return std::make_shared<StopInfoColossus>(*this, status);
  switch (status.Reason) {
  case ipu::StopReason::None:
    return nullptr;
  case ipu::StopReason::Breakpoint:
    if (BreakpointSiteSP site =
            GetProcess()->GetBreakpointSiteList().FindByAddress(status.PC);
        site && site->ValidForThisThread(*this))
      return StopInfo::CreateStopReasonWithBreakpointSiteID(*this,
                                                            site->GetID());
    break;
  case ipu::StopReason::Watchpoint:
    if (GetProcess()->GetTarget().GetWatchpointList().FindByID(status.WatchId))
      return StopInfo::CreateStopReasonWithWatchpointID(*this, status.WatchId);
    break;
  case ipu::StopReason::Step:
    return StopInfo::CreateStopReasonToTrace(*this);
  case ipu::StopReason::Fault:
  case ipu::StopReason::Trap:
  case ipu::StopReason::Stall:
  case ipu::StopReason::Finding:
    return std::make_shared<StopInfoColossus>(*this, status);
  }
  // The hit is for another thread, or its condition is false.
  return GetTemporaryResumeState() == eStateStepping
             ? StopInfo::CreateStopReasonToTrace(*this)
             : nullptr;
}

void ThreadColossus::Update(const ipu::ContextStatus &status, bool is_new) {
  bool in_call = GetProcess()->GetModIDRef().IsLastResumeForUserExpression();
  if (!in_call) {
    m_loop_at_access = status.LoopAtAccess;
    m_repeated =
        status.PC == m_place.first && status.Loop.Iteration > m_place.second;
    m_place = {status.PC, status.Loop.Iteration};
  }
  if (!is_new) {
    ClearStackFrames();
    GetRegisterContext()->InvalidateAllRegisters();
    // Calling a function on one thread must not cost another its reason.
    if (in_call && !status.Ran && status.Reason != ipu::StopReason::Stall)
      return;
  }

  // LLDB ignores the stop of a thread that it believes to be suspended.
  if (status.Ran || status.Reason != ipu::StopReason::None) {
    if (GetTemporaryResumeState() == eStateSuspended)
      SetTemporaryResumeState(eStateRunning);
    if (status.Reason != ipu::StopReason::None)
      SetResumeState(eStateRunning, /*override_suspend=*/true);
  }
  // A step that cannot finish is given up, and not left for the next resume.
  if (status.Reason == ipu::StopReason::Stall && !is_new && !in_call)
    DiscardThreadPlans(/*force=*/true);
  SetStopInfo(MakeStopInfo(status));
}

ipu::ContextStatus ThreadColossus::GetContextStatus() {
  auto process = ProcessColossus::From(GetProcess());
  if (!process)
    return {};
  auto status = llvm::expectedToStdOptional(
      process->GetDevice().status(process->GetTile()));
  return status ? status->front().Contexts[IDToContext(GetID())]
                : ipu::ContextStatus();
}

const char *ThreadColossus::GetInfo() {
  if (m_loop_at_access)
    m_info = "hit in " + m_loop_at_access.describe();
  else if (ipu::LoopPosition loop = GetContextStatus().Loop)
    m_info = loop.describe();
  else
    return nullptr;
  return m_info.c_str();
}

// LLDB's plans for steps read this too.
StructuredData::ObjectSP ThreadColossus::FetchThreadExtendedInfo() {
  auto info = std::make_shared<StructuredData::Dictionary>();
  if (ipu::LoopPosition loop = GetContextStatus().Loop) {
    auto fields = std::make_shared<StructuredData::Dictionary>();
    fields->AddIntegerItem("iteration", loop.Iteration);
    fields->AddIntegerItem("iterations", loop.Count);
    fields->AddBooleanItem("repeated", m_repeated);
    info->AddItem("hardware_loop", fields);
  }
  // LLDB shows an activity above the thread's frames.
  auto process = ProcessColossus::From(GetProcess());
  if (std::string place =
          ipu::describeGraphPosition(process->GetDevice(), process->GetTile());
      !place.empty()) {
    auto fields = std::make_shared<StructuredData::Dictionary>();
    fields->AddStringItem("name", place);
    info->AddItem("activity", fields);
  }
  return info->GetSize() ? info : nullptr;
}

bool ThreadColossus::StepsOverWholeLoop() {
  ThreadPlan &plan = *GetCurrentPlan();
  bool enters_calls = plan.GetKind() == ThreadPlan::eKindStepInRange;
  if (!enters_calls && plan.GetKind() != ThreadPlan::eKindStepOverRange)
    return false;
  auto process = ProcessColossus::From(GetProcess());
  std::shared_ptr<const ipu::Unwinder> unwinder = process->GetProgramUnwinder();
  if (!unwinder)
    return false;

  const ipu::Symbolizer &lines = unwinder->getSymbolizer();
  const std::vector<AddressRange> &ranges =
      static_cast<ThreadPlanStepRange &>(plan).*&RangePlan::m_address_ranges;
  uint32_t pc = GetContextStatus().PC;
  auto passes = [&](uint32_t address) {
    auto holds = [&](const AddressRange &range) {
      return range.ContainsLoadAddress(address, &process->GetTarget());
    };
    return llvm::any_of(ranges, holds) ||
           !isAnotherLine(lines.lookUp(pc), lines.lookUp(address),
                          enters_calls);
  };
  return passesWholeLoop(*process->GetDevice().program(process->GetTile()), pc,
                         passes);
}

// Without the tile's program, LLDB's own unwinder works from the target's.
Unwind &ThreadColossus::GetUnwinder() {
  if (!m_unwinder_up)
    if (auto process = ProcessColossus::From(GetProcess());
        process && process->GetDevice().program(process->GetTile()))
      m_unwinder_up = std::make_unique<UnwindColossus>(*this);
  return Thread::GetUnwinder();
}

RegisterContextSP ThreadColossus::GetRegisterContext() {
  if (!m_reg_context_sp)
    m_reg_context_sp = std::make_shared<RegisterContextColossus>(*this);
  return m_reg_context_sp;
}

RegisterContextSP
ThreadColossus::CreateRegisterContextForFrame(StackFrame *frame) {
  if (!frame || frame->GetConcreteFrameIndex() == 0)
    return GetRegisterContext();
  return GetUnwinder().CreateRegisterContextForFrame(frame);
}
