//===-- SafeText.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SafeText.h"
#include "ipu/support/Printable.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Host/StreamFile.h"

using namespace lldb_private;

namespace {

class ConsoleStream : public StreamFile {
public:
  ConsoleStream(Debugger &debugger, lldb::FileSP file)
      : StreamFile(std::move(file)), m_debugger(debugger) {}

protected:
  size_t WriteImpl(const void *bytes, size_t length) override {
    // Progress is drawn on a terminal even when colours are off.
    bool keep_styles =
        m_debugger.GetUseColor() || GetFile().GetIsTerminalWithColors();
    std::unique_lock<std::mutex> lock(m_mutex);
    std::string text = m_filter.filter(
        {static_cast<const char *>(bytes), length}, keep_styles);
    // A file of Python's waits for the interpreter's lock.
    lock.unlock();
    StreamFile::WriteImpl(text.data(), text.size());
    return length;
  }

private:
  Debugger &m_debugger;
  std::mutex m_mutex;
  ipu::TerminalFilter m_filter;
};

} // namespace

lldb::StreamFileSP colossus::MakeConsoleStream(Debugger &debugger,
                                               lldb::FileSP file) {
  return std::make_shared<ConsoleStream>(debugger, std::move(file));
}

const char *colossus::MakeNameSafe(const char *name) {
  // A folder's name in another encoding must still lead to the source.
  if (!name || !ipu::hasControls(name))
    return name;
  return ConstString(ipu::printable(name)).GetCString();
}
