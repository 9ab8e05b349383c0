//===-- Protocol.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Protocol.h"
#include "DAP.h"
#include "Hooks.h"
#include "JSONUtils.h"
#include "ipu/support/Printable.h"
#include "lldb/API/SBFile.h"
#include "llvm/Support/SaveAndRestore.h"
#include <fcntl.h>
#include <unistd.h>

using namespace lldb_dap;
using namespace lldb_dap::colossus;

void colossus::Respond(const Object &request, Reply reply) {
  Object response;
  FillResponse(request, response);
  if (reply) {
    response["body"] = std::move(*reply);
  } else {
    response["success"] = false;
    EmplaceSafeString(response, "message", llvm::toString(reply.takeError()));
  }
  g_dap.SendJSON(std::move(response));
}

void colossus::SendEvent(llvm::StringRef name, Object body) {
  Object event = CreateEventObject(name);
  event["body"] = std::move(body);
  g_dap.SendJSON(std::move(event));
}

void colossus::SendToConsole(llvm::StringRef text) {
  g_dap.SendOutput(OutputType::Console, text);
}

void colossus::HideInput() {
  StreamDescriptor &input = g_dap.input.descriptor;
  if (!input.m_is_socket)
    input = StreamDescriptor::from_file(fcntl(input.m_fd, F_DUPFD_CLOEXEC, 0),
                                        /*close=*/true);
  int empty = open("/dev/null", O_RDONLY);
  dup2(empty, STDIN_FILENO);
  close(empty);
}

bool colossus::CheckLength(int length) {
  constexpr int most = 64 << 20;
  if (length >= 0 && length <= most)
    return true;
  SendToConsole(
      llvm::formatv(
          "error: a message has {0} bytes, and can have at most {1}\n", length,
          most)
          .str());
  return false;
}

template <OutputType Type> static lldb::SBFile OpenOutput() {
  auto write = [](void *, const char *bytes, size_t size) -> ssize_t {
    // The tiles' lines start with their numbers; the rest is the debugger's.
    llvm::StringRef text(bytes, size);
    static bool g_at_start = true, g_from_tiles = false;
    if (std::exchange(g_at_start, text.ends_with("\n")))
      g_from_tiles = text.starts_with("[");
    g_dap.SendOutput(g_from_tiles ? Type : OutputType::Console, text);
    return size;
  };
  FILE *file = fopencookie(nullptr, "w", {nullptr, write, nullptr, nullptr});
  setbuf(file, nullptr);
  return lldb::SBFile(file, /*transfer_ownership=*/true);
}

// Upstream's pipes would let a program's last line come after its exit.
void colossus::ForwardDebuggerOutput() {
  g_dap.debugger.SetOutputFile(OpenOutput<OutputType::Stdout>());
  g_dap.debugger.SetErrorFile(OpenOutput<OutputType::Stderr>());
}

void colossus::ForwardProcessOutput() {
  lldb::SBListener listener = g_dap.debugger.GetListener();
  for (lldb::SBEvent event; listener.GetNextEvent(event);) {
    lldb::SBProcess process = lldb::SBProcess::GetProcessFromEvent(event);
    for (auto [read, type] :
         {std::pair(&lldb::SBProcess::GetSTDOUT, OutputType::Stdout),
          std::pair(&lldb::SBProcess::GetSTDERR, OutputType::Stderr)}) {
      std::string text;
      char buffer[1024];
      while (size_t size = (process.*read)(buffer, sizeof(buffer)))
        text.append(buffer, size);
      static ipu::TerminalFilter g_filters[2];
      g_dap.SendOutput(type,
                       g_filters[type == OutputType::Stderr].filter(text));
    }
  }
}

namespace {
/// What a handler of upstream's has sent.
struct Capture {
  Object response;
  /// The last error of a command, which says more than the response.
  std::string command_error;
};
} // namespace

static thread_local Capture *g_capture;

bool colossus::Intercept(const llvm::json::Value &message) {
  if (!g_capture)
    return false;
  const Object &object = *message.getAsObject();
  if (GetString(object, "event") == "output") {
    g_capture->command_error = GetString(object.getObject("body"), "output")
                                   .rsplit("\nerror: ")
                                   .second.trim();
    return false;
  }
  if (GetString(object, "type") == "response")
    g_capture->response = object;
  return true;
}

Reply colossus::CallUpstream(llvm::StringRef command, Object arguments) {
  Capture capture;
  {
    llvm::SaveAndRestore capturing(g_capture, &capture);
    g_dap.request_handlers.at(command.str())(Object{
        {"command", command.str()}, {"arguments", std::move(arguments)}});
  }
  // No thread listens for stops, so every command must wait for its own.
  g_dap.debugger.SetAsync(false);

  Object *body = capture.response.getObject("body");
  if (GetBoolean(capture.response, "success", false))
    return body ? std::move(*body) : Object();
  std::string unexplained = ("the request '" + command + "' failed").str();
  llvm::StringRef message = GetString(capture.response, "message",
                                      GetString(body, "message", unexplained));
  if (message.contains("See the Debug Console") &&
      !capture.command_error.empty())
    message = capture.command_error;
  return llvm::createStringError(message);
}

std::vector<Object *> colossus::GetObjects(Object &object,
                                           llvm::StringRef key) {
  std::vector<Object *> objects;
  if (Array *array = object.getArray(key))
    for (llvm::json::Value &element : *array)
      if (Object *one = element.getAsObject())
        objects.push_back(one);
  return objects;
}
