//===-- Inbox.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inbox.h"
#include "DAP.h"
#include "JSONUtils.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

/// A response names a command too.
static bool IsRequest(const Object &message, llvm::StringRef command) {
  return GetString(message, "type") != "response" &&
         GetString(message, "command") == command;
}

void Inbox::Read() {
  for (bool last = false; !last;) {
    Object message;
    if (PacketStatus status = g_dap.GetNextObject(message);
        status != PacketStatus::Success) {
      m_is_malformed = status != PacketStatus::EndOfFile;
      message = Object{{"type", "request"}, {"command", "disconnect"}};
    }
    last = IsRequest(message, "disconnect");
    Add(std::move(message));
  }
}

llvm::Error Inbox::Close() {
  m_reader.join();
  return m_is_malformed ? llvm::createStringError("not a JSON object")
                        : llvm::Error::success();
}

void Inbox::Add(Object message) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_messages.push_back(std::move(message));
  m_added.notify_one();
}

Object Inbox::Take() {
  std::unique_lock<std::mutex> lock(m_mutex);
  m_added.wait(lock, [&] { return !m_messages.empty(); });
  Object message = std::move(m_messages.front());
  m_messages.pop_front();
  return message;
}

std::deque<Object>::iterator Inbox::Find(llvm::StringRef command) {
  return llvm::find_if(m_messages, [&](const Object &message) {
    return IsRequest(message, command);
  });
}

std::optional<Object> Inbox::Take(llvm::StringRef command) {
  std::lock_guard<std::mutex> guard(m_mutex);
  auto found = Find(command);
  if (found == m_messages.end())
    return std::nullopt;
  Object message = std::move(*found);
  m_messages.erase(found);
  return message;
}

bool Inbox::Has(llvm::StringRef command) {
  std::lock_guard<std::mutex> guard(m_mutex);
  return Find(command) != m_messages.end();
}

bool Inbox::IsEmpty() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_messages.empty();
}
