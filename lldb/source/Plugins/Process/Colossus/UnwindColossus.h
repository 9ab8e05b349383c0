//===-- UnwindColossus.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_UNWINDCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_UNWINDCOLOSSUS_H

#include "ipu/analysis/unwind/Unwinder.h"
#include "lldb/Target/Unwind.h"

namespace lldb_private::colossus {

/// Reads a thread's registers and its tile's memory for the unwinder.
class ThreadReader final : public ipu::ContextReader {
public:
  explicit ThreadReader(Thread &thread) : m_thread(thread) {}

  /// Returns null if the thread has no such register.
  const RegisterInfo *FindRegister(unsigned reg) const;

  std::optional<uint32_t> readRegister(unsigned reg) override;
  std::optional<uint32_t> readWord(uint32_t address) override;

private:
  Thread &m_thread;
};

/// Gives LLDB the frames that ipu-run and the whole-chip commands see. LLDB's
/// own unwinder gives up on code that has no stack, or whose callers keep their
/// return addresses in registers, and tile assembly is often both.
class UnwindColossus : public Unwind {
public:
  explicit UnwindColossus(Thread &thread) : Unwind(thread), m_reader(thread) {}

protected:
  void DoClear() override;
  uint32_t DoGetFrameCount() override;
  bool DoGetFrameInfoAtIndex(uint32_t index, lldb::addr_t &cfa,
                             lldb::addr_t &pc,
                             bool &behaves_like_zeroth_frame) override;
  lldb::RegisterContextSP
  DoCreateRegisterContextForFrame(StackFrame *frame) override;

private:
  /// Unwinds as far as \p index, and returns whether there is such a frame.
  bool Reach(size_t index);
  lldb::addr_t Identify(size_t index);

  ThreadReader m_reader;
  std::shared_ptr<const ipu::Unwinder> m_unwinder;
  std::vector<ipu::Frame> m_frames;
  bool m_complete = false;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_UNWINDCOLOSSUS_H
