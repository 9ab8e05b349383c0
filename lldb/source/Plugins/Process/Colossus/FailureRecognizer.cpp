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

// The runtime's functions that fail, or store to a variable, for their caller.
static constexpr llvm::StringRef g_helpers[] = {"_doSyscall",
                                                "_stackoverflow",
                                                "__ipu_abort",
                                                "abort",
                                                "__assert_func",
                                                "__assert",
                                                "__stack_chk_fail",
                                                "__chk_fail",
                                                "raise",
                                                "_raise_r",
                                                "_kill_r",
                                                "_kill",
                                                "__st8",
                                                "__st16",
                                                "__st16_misaligned",
                                                "__st32_align1",
                                                "__st32_align2",
                                                "__supervisor_st16_misaligned",
                                                "__supervisor_st32_align1",
                                                "__supervisor_st32_align2"};

static bool IsHelper(StackFrame &frame) {
  const Symbol *symbol = frame.GetSymbolContext(eSymbolContextSymbol).symbol;
  return symbol &&
         llvm::is_contained(g_helpers, symbol->GetName().GetStringRef());
}

namespace {
class RecognizedFailure : public RecognizedStackFrame {
public:
  explicit RecognizedFailure(const ThreadSP &thread) : m_thread(thread) {}

  StackFrameSP GetMostRelevantFrame() override {
    ThreadSP thread = m_thread.lock();
    if (!thread ||
        !llvm::is_contained({eStopReasonException, eStopReasonWatchpoint},
                            thread->GetStopReason()))
      return nullptr;
    for (uint32_t index = 0;; ++index)
      if (StackFrameSP frame = thread->GetStackFrameAtIndex(index);
          !frame || !IsHelper(*frame))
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
  // An empty name matches any module; a null one cannot be listed.
  if (!from_earlier_run)
    manager.AddRecognizer(
        std::make_shared<FailureRecognizer>(), ConstString(""),
        std::vector<ConstString>(std::begin(g_helpers), std::end(g_helpers)),
        /*first_instruction_only=*/false);
}
