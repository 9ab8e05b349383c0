//===-- Frames.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_FRAMES_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_FRAMES_H

#include "Protocol.h"
#include "lldb/API/SBFrame.h"
#include <map>

namespace lldb_dap::colossus {

/// Serves the requests about frames and their variables. Upstream's handlers do
/// the work, on the tile that the editor's number stands for.
class Frames {
public:
  /// Forgets the frames and values of the last stop.
  void Clear();

  Reply StackTrace(Object &arguments);
  Reply Scopes(Object &arguments);
  Reply Variables(Object &arguments);
  Reply SetVariable(Object &arguments);
  Reply DataBreakpointInfo(Object &arguments);
  Reply Completions(Object &arguments);

  /// Takes \p arguments as Enter has left them.
  Reply Evaluate(Object &arguments);

  /// Points upstream at the frame that \p arguments name, by default the
  /// selected one, and gives them upstream's number for it. Commands follow
  /// the editor to a frame, and may then select another.
  llvm::Expected<lldb::SBFrame> Enter(Object &arguments);

private:
  /// The same for a scope, of which upstream knows only the last frame's.
  llvm::Error EnterScope(Object &arguments);
  /// An expression for the child \p name of a value, if that is among the
  /// elements of a container, and otherwise empty.
  std::string GetElementPath(int64_t reference, llvm::StringRef name) const;

  /// The editor's frame N is at N - 1: a thread's id, and a depth.
  std::vector<std::pair<int64_t, uint32_t>> m_frames;
  std::map<std::pair<int64_t, uint32_t>, int64_t> m_ids;
  /// Those paths by reference. LLDB knows an element only by its address.
  std::map<int64_t, std::string> m_element_paths;
  int64_t m_entered = 0;
  int64_t m_frame_of_scopes = 0;
};

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_FRAMES_H
