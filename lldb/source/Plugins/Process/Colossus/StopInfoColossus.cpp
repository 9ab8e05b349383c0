//===-- StopInfoColossus.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StopInfoColossus.h"
#include "Plugins/Process/Colossus/Session/Session.h"
#include "ProcessColossus.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/analysis/tiles/Barriers.h"
#include "lldb/Target/UnixSignals.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

/// It adds a finding's notes, and the tiles that a barrier lacks.
static std::string Describe(ProcessColossus &process,
                            const ipu::ContextStatus &status) {
  if (status.hasCause(ipu::CauseKind::Barrier))
    return describeBarrier(process.GetDevice(), process.GetTile());
  if (std::shared_ptr<Session> session = process.GetControllingSession();
      session && status.hasCause(ipu::CauseKind::Finding))
    return describeFinding(process.GetDevice(), session->GetUnwinders(),
                           process.GetTile(), status);
  return status.Cause.describe(status.Type);
}

static StructuredData::ObjectSP GetCause(const ipu::ContextStatus &status) {
  auto hits = std::make_shared<StructuredData::Array>();
  for (const ipu::StopCause::Hit &hit : status.Cause.Hits) {
    auto item = std::make_shared<StructuredData::Dictionary>();
    item->AddIntegerItem("id", hit.Id);
    item->AddBooleanItem("watch", hit.IsWatch);
    hits->AddItem(item);
  }
  auto info = std::make_shared<StructuredData::Dictionary>();
  info->AddStringItem("cause", getName(status.Cause.Kind));
  info->AddStringItem("headline", status.Cause.getHeadline(status.Type));
  info->AddItem("hits", hits);
  return info;
}

StopInfoColossus::StopInfoColossus(Thread &thread,
                                   const ipu::ContextStatus &status)
    : StopInfo(thread, LLDB_INVALID_UID),
      m_is_fault(status.Reason == ipu::StopReason::Fault) {
  auto process = ProcessColossus::From(thread.GetProcess());
  if (!m_is_fault)
    m_value = process->GetUnixSignals()->GetSignalNumberFromName("SIGSTOP");
  m_description = Describe(*process, status);
  m_extended_info = GetCause(status);
}
