//===-- Adapter.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Who serves each request, and the life of a session.

#include "Adapter.h"
#include "Chip.h"
#include "DAP.h"
#include "Hooks.h"
#include "JSONUtils.h"
#include "Memory.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

llvm::Error colossus::Serve() {
  HideInput();
  return Adapter().Serve();
}

llvm::Error Adapter::Serve() {
  while (!g_dap.disconnecting) {
    if (m_continuing && m_inbox.IsEmpty())
      RunChip();
    else
      Handle(m_inbox.Take());
  }
  return m_inbox.Close();
}

void Adapter::Handle(Object request) {
  if (GetString(request, "type") == "response") {
    g_dap.HandleObject(request);
    return;
  }
  Object none;
  Object *arguments = request.getObject("arguments");
  Reply reply =
      Dispatch(GetString(request, "command"), arguments ? *arguments : none);
  ForwardProcessOutput();
  if (request.get("seq"))
    Respond(request, std::move(reply));
  else
    llvm::consumeError(reply.takeError());
  if (std::function<void()> rest = std::exchange(m_after_response, nullptr))
    rest();
}

Reply Adapter::Dispatch(llvm::StringRef command, Object &arguments) {
  auto is_one_of = [&](std::initializer_list<llvm::StringRef> commands) {
    return llvm::is_contained(commands, command);
  };
  if (command == "disconnect")
    return Disconnect(arguments);
  if (command == "initialize")
    return Initialize(arguments);
  if (!g_dap.debugger)
    return ipu::makeError("'initialize' must come first");
  if (is_one_of({"launch", "attach"}))
    return Begin(command, arguments);
  if (command == "threads")
    return Threads();
  if (command == "evaluate")
    return Evaluate(arguments);
  if (m_start_command.empty())
    return ipu::makeError("'launch' or 'attach' must come before '{0}'",
                          command);

  if (command == "configurationDone")
    return ConfigurationDone();
  if (command == "restart")
    return Restart(arguments);
  if (is_one_of({"setBreakpoints", "setFunctionBreakpoints",
                 "setInstructionBreakpoints", "setDataBreakpoints"}))
    return m_breakpoints.Set(command, arguments);
  // Tile programs throw nothing, and a fault always stops.
  if (command == "setExceptionBreakpoints")
    return Object();

  if (command == "continue")
    return Continue();
  if (is_one_of({"next", "stepIn", "stepOut", "stepBack", "reverseContinue"}))
    return Move(command, arguments);
  if (command == "pause")
    return Pause();
  if (command == "exceptionInfo")
    return ExceptionInfo(arguments);

  if (command == "stackTrace")
    return m_frames.StackTrace(arguments);
  if (command == "scopes")
    return m_frames.Scopes(arguments);
  if (command == "variables")
    return m_frames.Variables(arguments);
  if (command == "setVariable")
    return m_frames.SetVariable(arguments);
  if (command == "dataBreakpointInfo")
    return m_frames.DataBreakpointInfo(arguments);
  if (command == "completions")
    return m_frames.Completions(arguments);

  if (command == "readMemory")
    return ReadMemory(arguments);
  if (command == "writeMemory")
    return WriteMemory(arguments);
  if (command == "disassemble")
    return Disassemble(arguments);

  g_dap.target = g_dap.debugger.GetSelectedTarget();
  if (is_one_of({"modules", "compileUnits", "source"}))
    return CallUpstream(command, arguments);
  return ipu::makeError("the request '{0}' is not supported", command);
}

/// Ends one of upstream's threads, which listens for \p bit.
static void StopThread(std::thread &thread, uint32_t bit) {
  if (!thread.joinable())
    return;
  while (!g_dap.broadcaster.EventTypeHasListeners(bit))
    std::this_thread::yield();
  g_dap.broadcaster.BroadcastEventByType(bit);
  thread.join();
}

Reply Adapter::Initialize(Object &arguments) {
  if (g_dap.debugger)
    return ipu::makeError("already initialized");
  Reply reply = CallUpstream("initialize", arguments);
  // Upstream's thread would take any tile's exit for the end of the session.
  g_dap.debugger.GetListener().StartListeningForEvents(
      g_dap.broadcaster, eBroadcastBitStopEventThread);
  StopThread(g_dap.event_thread, eBroadcastBitStopEventThread);
  ForwardDebuggerOutput();
  if (!reply)
    return reply;
  // A question would be put to the protocol's own stream.
  if (llvm::Error error =
          RunCommand("settings set auto-confirm true").takeError())
    return error;

  for (const char *added :
       {"supportsInstructionBreakpoints", "supportsReadMemoryRequest",
        "supportsStepBack", "supportsSteppingGranularity",
        "supportsWriteMemoryRequest"})
    (*reply)[added] = true;
  for (const char *removed :
       {"exceptionBreakpointFilters", "supportTerminateDebuggee",
        "supportsExceptionOptions", "supportsRunInTerminalRequest",
        "supportsStepInTargetsRequest"})
    reply->erase(removed);
  return reply;
}

/// A string, or a number such as a device's or a tile's.
static llvm::Expected<std::string> GetText(const Object &arguments,
                                           llvm::StringRef key,
                                           llvm::StringRef otherwise) {
  const llvm::json::Value *value = arguments.get(key);
  if (!value || value->getAsNull())
    return otherwise.str();
  if (std::optional<int64_t> number = value->getAsInteger())
    return std::to_string(*number);
  if (std::optional<llvm::StringRef> text = value->getAsString())
    return text->trim().empty() ? otherwise.str() : text->str();
  return ipu::makeError("'{0}' must be a string", key);
}

/// A core file opens with all of its tiles attached.
static llvm::Error DetachAllBut(llvm::StringRef tiles) {
  Reply kept = GetReport("ipu tile list -t " + Quote(tiles));
  if (!kept)
    return kept.takeError();
  ipu::TileSet others = GetTiles(*kept, "attached");
  for (Object *group : GetObjects(*kept, "groups"))
    others -= GetTiles(*group);
  return others.empty()
             ? llvm::Error::success()
             : RunCommand("ipu tile detach " + others.str()).takeError();
}

llvm::Error Adapter::Start() {
  Object arguments = m_start_arguments;
  std::string device, tiles;
  if (llvm::Error error = GetText(arguments, "ipuDevice", "").moveInto(device))
    return error;
  if (llvm::Error error = GetText(arguments, "ipuTiles", "all").moveInto(tiles))
    return error;
  // A tile has no terminal, and no shell. These are not erased, since a key
  // that was parsed comes back in a copy of its json::Object.
  arguments["runInTerminal"] = arguments["shellExpandArguments"] = false;

  bool attaches = m_start_command == "attach";
  m_is_core = !GetString(arguments, "coreFile").empty();
  if (m_is_core && !attaches)
    return ipu::makeError("'coreFile' needs the request 'attach'");
  bool has_commands =
      !GetStrings(&arguments, m_start_command + "Commands").empty();
  if (!has_commands && GetString(arguments, "program").empty())
    return ipu::makeError("'program' must name the executable");
  if (m_is_core && !device.empty())
    return ipu::makeError("give 'coreFile' or 'ipuDevice', but not both");
  if (attaches && !m_is_core && !has_commands) {
    // An editor's picker gives the pid as a string.
    std::string text;
    if (llvm::Error error = GetText(arguments, "pid", "").moveInto(text))
      return error;
    if (unsigned pid; llvm::to_integer(text, pid, 10) && pid)
      tiles = std::to_string(pid - 1);
    else if (!text.empty())
      return ipu::makeError("'pid' must be a tile's number plus 1");
    // The default comes late, since the user's commands may connect.
    Array commands;
    if (device.empty())
      commands.push_back("?platform connect");
    commands.push_back("?!ipu tile attach " + Quote(tiles));
    arguments["attachCommands"] = std::move(commands);
  }
  if (!attaches)
    lldb::SBDebugger::SetInternalVariable("plugin.process.colossus.run-tiles",
                                          tiles.c_str(),
                                          g_dap.debugger.GetInstanceName());

  if (llvm::Error error = RunCommand("platform select colossus").takeError())
    return error;
  if (!device.empty())
    if (llvm::Error error =
            RunCommand("platform connect " + Quote(device)).takeError())
      return error;
  if (llvm::Error error = CallUpstream(m_start_command, arguments).takeError())
    return error;
  if (m_is_core)
    if (llvm::Error error = DetachAllBut(tiles))
      return error;
  if (ChipState::Get().attached.empty())
    return ipu::makeError("no tile has been attached");
  return llvm::Error::success();
}

/// Lets the tiles run on, and leaves the debugger as it was before Start.
static void ReleaseDevice() {
  llvm::consumeError(RunCommand("platform disconnect").takeError());
  llvm::consumeError(RunCommand("target delete --all --clean").takeError());
}

Reply Adapter::Begin(llvm::StringRef command, Object &arguments) {
  if (!m_start_command.empty())
    return ipu::makeError("a program is being debugged already");
  m_start_command = command;
  m_start_arguments = arguments;
  if (llvm::Error error = Start()) {
    ReleaseDevice();
    m_start_command.clear();
    return error;
  }
  m_after_response = [this] {
    // Only a launch gets this: nvim-dap sets terminateDebuggee whenever it
    // stops a session, and a program that was attached is to run on.
    if (m_start_command == "launch")
      SendEvent(
          "capabilities",
          Object{{"capabilities", Object{{"supportTerminateDebuggee", true}}}});
    // It has no id: an editor might take a tile's pid for one of the host's.
    SendEvent("process",
              Object{{"name", GetString(m_start_arguments, "program")},
                     {"isLocalProcess", false},
                     {"startMethod", m_start_command}});
    SendEvent("initialized");
  };
  return Object();
}

Reply Adapter::ConfigurationDone() {
  if (!g_dap.stop_at_entry) {
    // Editors ask for these as soon as the program runs.
    llvm::consumeError(Threads().takeError());
    return Continue();
  }
  m_after_response = [this] { ReportStop("entry"); };
  return Object();
}

Reply Adapter::Restart(Object &arguments) {
  if (Object *changed = arguments.getObject("arguments"))
    m_start_arguments = *changed;
  m_continuing = false;
  m_frames.Clear();
  ReleaseDevice();
  if (llvm::Error error = Start()) {
    m_after_response = [this] { Terminate(); };
    return error;
  }
  m_terminated = false;
  m_breakpoints.SetAgain();
  ReportRunning();
  return ConfigurationDone();
}

void Adapter::Exit(int64_t code) {
  g_dap.RunExitCommands();
  SendEvent("exited", Object{{"exitCode", code}});
  Terminate();
}

void Adapter::Terminate() {
  m_continuing = false;
  if (std::exchange(m_terminated, true))
    return;
  g_dap.RunTerminateCommands();
  SendEvent("terminated");
}

Reply Adapter::Disconnect(Object &arguments) {
  Terminate();
  if (m_start_command != "launch" ||
      !GetBoolean(arguments, "terminateDebuggee", true))
    ReleaseDevice();
  StopThread(g_dap.progress_event_thread, eBroadcastBitStopProgressThread);
  // This kills what it has loaded, and frees the device before the editor
  // hears.
  lldb::SBDebugger::Destroy(g_dap.debugger);
  g_dap.disconnecting = true;
  return Object();
}
