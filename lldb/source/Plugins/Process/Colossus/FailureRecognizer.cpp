//===-- FailureRecognizer.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FailureRecognizer.h"
#include "lldb/Target/StackFrameRecognizer.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/Thread.h"

using namespace lldb;
using namespace lldb_private;

static bool ReportsFailures(StackFrame &frame) {
  static constexpr llvm::StringRef names[] = {
      "_doSyscall",    "_stackoverflow", "__ipu_abort",      "abort",
      "__assert_func", "__assert",       "__stack_chk_fail", "__chk_fail",
      "raise",         "_raise_r",       "_kill_r",          "_kill"};
  const Symbol *symbol = frame.GetSymbolContext(eSymbolContextSymbol).symbol;
  return symbol && llvm::is_contained(names, symbol->GetName().GetStringRef());
}

namespace {
class RecognizedFailure : public RecognizedStackFrame {
public:
  explicit RecognizedFailure(const ThreadSP &thread) : m_thread(thread) {}

  StackFrameSP GetMostRelevantFrame() override {
    ThreadSP thread = m_thread.lock();
    if (!thread || thread->GetStopReason() != eStopReasonException)
      return nullptr;
    for (uint32_t index = 0;; ++index)
      if (StackFrameSP frame = thread->GetStackFrameAtIndex(index);
          !frame || !ReportsFailures(*frame))
        return frame;
  }

private:
  const ThreadWP m_thread;
};

class FailureRecognizer : public StackFrameRecognizer {
public:
  static constexpr const char *name = "Colossus failure recognizer";

  std::string GetName() override { return name; }
  RecognizedStackFrameSP RecognizeFrame(StackFrameSP frame) override {
    return std::make_shared<RecognizedFailure>(frame->GetThread());
  }
};
} // namespace

void colossus::RecognizeFailures(Target &target) {
  StackFrameRecognizerManager &manager = target.GetFrameRecognizerManager();
  bool from_earlier_run = false;
  manager.ForEach([&](uint32_t, const std::string &name, auto &&...) {
    from_earlier_run |= name == FailureRecognizer::name;
  });
  if (!from_earlier_run)
    manager.AddRecognizer(
        std::make_shared<FailureRecognizer>(), ConstString(""),
        {ConstString("_doSyscall"), ConstString("_stackoverflow")},
        /*first_instruction_only=*/false);
}
