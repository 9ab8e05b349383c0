//===-- RuntimeRecognizer.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RuntimeRecognizer.h"
#include "LibraryFrames.h"
#include "lldb/Target/StackFrameRecognizer.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/Thread.h"

using namespace lldb;
using namespace lldb_private;

static bool IsUsersFrame(StackFrame &frame) {
  return frame.GetSymbolContext(eSymbolContextCompUnit).comp_unit &&
         !colossus::IsLibraryFrame(frame);
}

namespace {
class RecognizedRuntimeFrame : public RecognizedStackFrame {
public:
  explicit RecognizedRuntimeFrame(const ThreadSP &thread) : m_thread(thread) {}

  StackFrameSP GetMostRelevantFrame() override {
    ThreadSP thread = m_thread.lock();
    // Whoever steps or breaks in a library wants to be there.
    if (!thread || !llvm::is_contained({eStopReasonException, eStopReasonSignal,
                                        eStopReasonWatchpoint},
                                       thread->GetStopReason()))
      return nullptr;
    for (uint32_t index = 0;; ++index)
      if (StackFrameSP frame = thread->GetStackFrameAtIndex(index);
          !frame || IsUsersFrame(*frame))
        return frame;
  }

private:
  const ThreadWP m_thread;
};

class RuntimeRecognizer : public StackFrameRecognizer {
public:
  static constexpr const char *name = "Colossus runtime recognizer";

  std::string GetName() override { return name; }
  RecognizedStackFrameSP RecognizeFrame(StackFrameSP frame) override {
    if (IsUsersFrame(*frame))
      return nullptr;
    return std::make_shared<RecognizedRuntimeFrame>(frame->GetThread());
  }
};
} // namespace

void colossus::RecognizeRuntimeFrames(Target &target) {
  StackFrameRecognizerManager &manager = target.GetFrameRecognizerManager();
  bool from_earlier_run = false;
  manager.ForEach([&](uint32_t, const std::string &name, auto &&...) {
    from_earlier_run |= name == RuntimeRecognizer::name;
  });
  // An empty name matches any module; a null one cannot be listed.
  if (!from_earlier_run)
    manager.AddRecognizer(std::make_shared<RuntimeRecognizer>(),
                          ConstString(""),
                          /*symbols=*/{},
                          /*first_instruction_only=*/false);
}
