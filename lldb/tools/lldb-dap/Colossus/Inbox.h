//===-- Inbox.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_INBOX_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_INBOX_H

#include "Protocol.h"
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace lldb_dap::colossus {

/// The editor's messages. A host thread reads them as they come, so that some
/// can be served out of turn while tiles run.
class Inbox {
public:
  Inbox() : m_reader([this] { Read(); }) {}

  /// Waits for the reader, which ends after `disconnect`. Fails if the editor
  /// sent something that is not a message.
  llvm::Error Close();

  /// Waits for the next message. The last is `disconnect`, which has no `seq`
  /// if the editor has gone without sending one.
  Object Take();

  /// Takes the first request of one kind, wherever it is in the queue.
  std::optional<Object> Take(llvm::StringRef command);
  bool Has(llvm::StringRef command);
  bool IsEmpty();

private:
  void Read();
  void Add(Object message);
  std::deque<Object>::iterator Find(llvm::StringRef command);

  std::mutex m_mutex;
  std::condition_variable m_added;
  std::deque<Object> m_messages;
  bool m_is_malformed = false;
  std::thread m_reader;
};

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_INBOX_H
