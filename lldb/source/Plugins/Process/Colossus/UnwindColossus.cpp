//===-- UnwindColossus.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UnwindColossus.h"
#include "CallerRegisterContext.h"
#include "ProcessColossus.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/Thread.h"
#include "lldb/Utility/RegisterValue.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

const RegisterInfo *ThreadReader::FindRegister(unsigned reg) const {
  return m_thread.GetRegisterContext()->GetRegisterInfoByName(
      ipu::getFrameRegister(reg).Name);
}

std::optional<uint32_t> ThreadReader::readRegister(unsigned reg) {
  RegisterValue value;
  if (!m_thread.GetRegisterContext()->ReadRegister(FindRegister(reg), value))
    return std::nullopt;
  return value.GetAsUInt32();
}

std::optional<uint32_t> ThreadReader::readWord(uint32_t address) {
  Status error;
  uint32_t word = m_thread.GetProcess()->ReadPointerFromMemory(address, error);
  return error.Success() ? std::optional(word) : std::nullopt;
}

void UnwindColossus::DoClear() {
  m_unwinder.reset();
  m_frames.clear();
  m_complete = false;
}

bool UnwindColossus::Reach(size_t index) {
  if (m_frames.empty() && !m_complete) {
    std::shared_ptr<ProcessColossus> process =
        ProcessColossus::From(m_thread.GetProcess());
    m_unwinder = process ? process->GetProgramUnwinder() : nullptr;
    addr_t pc = m_unwinder ? m_thread.GetRegisterContext()->GetPC()
                           : LLDB_INVALID_ADDRESS;
    m_complete = pc == LLDB_INVALID_ADDRESS;
    if (!m_complete)
      m_frames.push_back(ipu::Frame::innermost(pc));
  }
  while (index >= m_frames.size() && !m_complete) {
    std::optional<ipu::Frame> caller =
        m_unwinder->findCaller(m_frames.back(), m_reader);
    m_complete = !caller;
    if (caller)
      m_frames.push_back(*caller);
  }
  return index < m_frames.size();
}

uint32_t UnwindColossus::DoGetFrameCount() {
  Reach(m_thread.GetMaxBacktraceDepth());
  return std::min<size_t>(m_frames.size(), m_thread.GetMaxBacktraceDepth());
}

/// LLDB tells a call from a return by the CFA, which must therefore fall with
/// each call and stay put within one. So a caller that has no frame takes a
/// byte from its callee's CFA, and a context's first function has the end of
/// memory.
addr_t UnwindColossus::Identify(size_t index) {
  const ipu::Architecture &arch =
      *ProcessColossus::From(m_thread.GetProcess())->GetDevice().spec().Arch;
  if (!Reach(index + 1))
    return arch.MemoryEnd + 8;
  uint32_t cfa = m_frames[index + 1].HighestSP;
  unsigned sharing = 0;
  while (Reach(index + sharing + 2) &&
         m_frames[index + sharing + 2].HighestSP == cfa)
    ++sharing;
  return std::clamp(cfa, arch.MemoryBase, arch.MemoryEnd) - sharing;
}

bool UnwindColossus::DoGetFrameInfoAtIndex(uint32_t index, addr_t &cfa,
                                           addr_t &pc,
                                           bool &behaves_like_zeroth_frame) {
  if (index >= m_thread.GetMaxBacktraceDepth() || !Reach(index))
    return false;
  cfa = Identify(index);
  pc = m_frames[index].PC;
  behaves_like_zeroth_frame = m_frames[index].Site == pc;
  return true;
}

RegisterContextSP
UnwindColossus::DoCreateRegisterContextForFrame(StackFrame *frame) {
  uint32_t index = frame->GetConcreteFrameIndex();
  if (index == 0)
    return m_thread.GetRegisterContext();
  if (!Reach(index))
    return nullptr;
  return std::make_shared<CallerRegisterContext>(m_thread, index,
                                                 m_frames[index]);
}
