//===-- Frames.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frames.h"
#include "Chip.h"
#include "DAP.h"
#include "JSONUtils.h"
#include "LLDBUtils.h"
#include "Memory.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Regex.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

/// The references of scopes start here, far above upstream's for values, and
/// each frame has its own.
static constexpr int64_t g_first_scope = 1 << 30;

void Frames::Clear() {
  *this = {};
  g_dap.variables.Clear();
}

Reply Frames::StackTrace(Object &arguments) {
  int64_t id = GetSigned(arguments, "threadId", 0);
  llvm::Expected<lldb::SBThread> thread = FindThread(id);
  if (!thread)
    return thread.takeError();
  g_dap.target = thread->GetProcess().GetTarget();
  arguments["threadId"] = thread->GetThreadID();
  Reply reply = CallUpstream("stackTrace", arguments);
  if (!reply)
    return reply;
  for (Object *frame : GetObjects(*reply, "stackFrames")) {
    auto [known, is_new] = m_ids.try_emplace(
        {id, GetLLDBFrameID(GetUnsigned(frame, "id", 0))}, m_frames.size() + 1);
    if (is_new)
      m_frames.push_back(known->first);
    (*frame)["id"] = known->second;
    if (!frame->get("source"))
      (*frame)["presentationHint"] = "subtle";
  }
  return reply;
}

llvm::Expected<lldb::SBFrame> Frames::Enter(Object &arguments) {
  lldb::SBFrame frame = GetSelectedThread().GetSelectedFrame();
  if (std::optional<int64_t> id = arguments.getInteger("frameId")) {
    if (*id < 1 || size_t(*id) > m_frames.size())
      return ipu::makeError("there is no frame {0} at this stop", *id);
    auto [thread_id, depth] = m_frames[*id - 1];
    llvm::Expected<lldb::SBThread> thread = FindThread(thread_id);
    if (!thread)
      return thread.takeError();
    frame = thread->GetFrameAtIndex(depth);
    if (std::exchange(m_entered, *id) != *id) {
      if (llvm::Error error = SelectThread(*thread))
        return error;
      thread->SetSelectedFrame(depth);
    }
  }
  g_dap.target = frame ? frame.GetThread().GetProcess().GetTarget()
                       : g_dap.debugger.GetSelectedTarget();
  arguments["frameId"] = MakeDAPFrameID(frame);
  return frame;
}

Reply Frames::Scopes(Object &arguments) {
  int64_t id = GetSigned(arguments, "frameId", 0);
  arguments["frameId"] = id;
  if (llvm::Error error = Enter(arguments).takeError())
    return error;
  m_frame_of_scopes = id;
  Reply reply = CallUpstream("scopes", arguments);
  if (reply)
    for (Object *scope : GetObjects(*reply, "scopes"))
      (*scope)["variablesReference"] =
          g_first_scope + id * VARREF_FIRST_VAR_IDX +
          GetSigned(scope, "variablesReference", 0);
  return reply;
}

llvm::Error Frames::EnterScope(Object &arguments) {
  int64_t reference = GetSigned(arguments, "variablesReference", 0);
  if (reference < g_first_scope ||
      lldb_dap::Variables::IsPermanentVariableReference(reference))
    return llvm::Error::success();
  arguments["variablesReference"] = reference % VARREF_FIRST_VAR_IDX;
  int64_t id = (reference - g_first_scope) / VARREF_FIRST_VAR_IDX;
  Object frame{{"frameId", id}};
  return id == m_frame_of_scopes ? llvm::Error::success()
                                 : Scopes(frame).takeError();
}

static lldb::SBValue GetChild(int64_t reference, uint32_t index) {
  lldb_dap::Variables &variables = g_dap.variables;
  if (reference == VARREF_LOCALS)
    return variables.locals.GetValueAtIndex(index);
  if (reference == VARREF_GLOBALS)
    return variables.globals.GetValueAtIndex(index);
  return variables.GetVariable(reference).GetChildAtIndex(index);
}

/// Whether the elements of \p value are outside its own bytes.
static bool IsContainer(lldb::SBValue value) {
  return llvm::Regex(
             "^(const )?std::(__1::)?(vector|valarray|basic_string|span)<")
      .match(llvm::StringRef(
          value.GetType().GetDereferencedType().GetCanonicalType().GetName()));
}

static std::string GetPath(lldb::SBValue value) {
  lldb::SBStream stream;
  value.GetExpressionPath(stream);
  return llvm::StringRef(stream.GetData(), stream.GetSize()).ltrim(':').str();
}

std::string Frames::GetElementPath(int64_t reference,
                                   llvm::StringRef name) const {
  lldb::SBValue parent = g_dap.variables.GetVariable(reference);
  auto known = m_element_paths.find(reference);
  if (known == m_element_paths.end())
    return IsContainer(parent) ? GetPath(parent) + name.str() : "";
  if (parent.GetType().IsPointerType())
    return "";
  return known->second + (name.starts_with("[") ? "" : ".") + name.str();
}

Reply Frames::Variables(Object &arguments) {
  if (llvm::Error error = EnterScope(arguments))
    return error;
  Reply reply = CallUpstream("variables", arguments);
  if (!reply)
    return reply;
  int64_t reference = GetSigned(arguments, "variablesReference", 0);
  uint32_t index = GetSigned(arguments, "start", 0);
  for (Object *variable : GetObjects(*reply, "variables")) {
    AddMemoryReference(GetChild(reference, index++), *variable);
    if (int64_t child = GetSigned(variable, "variablesReference", 0))
      if (std::string path =
              GetElementPath(reference, GetString(variable, "name"));
          !path.empty())
        m_element_paths[child] = path;
  }
  return reply;
}

Reply Frames::SetVariable(Object &arguments) {
  if (llvm::Error error = EnterScope(arguments))
    return error;
  if (!arguments.getString("name") || !arguments.getString("value"))
    return ipu::makeError("setVariable needs a name and a value");
  Reply reply = CallUpstream("setVariable", arguments);
  // Upstream has the wrong name for it.
  if (reply)
    reply->try_emplace("value", GetString(*reply, "result").str());
  return reply;
}

/// An expression for \p name under \p reference, if it is a container or among
/// the elements of one, and otherwise empty. Also sets \p value, if it can.
static std::string FindContainerPath(int64_t reference, llvm::StringRef name,
                                     lldb::SBFrame frame,
                                     lldb::SBValue &value) {
  // Locals that share a name have a line after it.
  std::string plain = name.split(" @ ").first.str();
  if (!reference) {
    value = frame.GetValueForVariablePath(plain.c_str());
    std::string whole = name.rsplit('[').first.str();
    return IsContainer(value) ||
                   IsContainer(frame.GetValueForVariablePath(whole.c_str()))
               ? plain
               : "";
  }
  lldb_dap::Variables &variables = g_dap.variables;
  if (reference == VARREF_LOCALS)
    value = variables.locals.GetFirstValueByName(plain.c_str());
  else if (reference == VARREF_GLOBALS)
    value = variables.globals.GetFirstValueByName(plain.c_str());
  else
    value =
        variables.GetVariable(reference).GetChildMemberWithName(plain.c_str());
  return IsContainer(value) ? GetPath(value) : "";
}

/// Fails unless `ipu watch` would find \p path at \p address.
static llvm::Error CheckPath(llvm::StringRef path, uint64_t address) {
  llvm::Expected<std::string> report = RunCommand(
      "ipu print -t " + llvm::Twine(GetTile(g_dap.target.GetProcess())) +
      " -- &" + path);
  if (!report)
    return report.takeError();
  llvm::StringRef text = llvm::StringRef(*report).split("0x").second;
  // A path that holds an address would not lead through the container.
  if (uint64_t found; !path.contains(")0x") &&
                      !text.consumeInteger(16, found) && found == address)
    return llvm::Error::success();
  return ipu::makeError("the container has no name where the tile has stopped");
}

Reply Frames::DataBreakpointInfo(Object &arguments) {
  if (!arguments.getString("name"))
    return ipu::makeError("dataBreakpointInfo needs a name");
  if (llvm::Error error = EnterScope(arguments))
    return error;
  llvm::Expected<lldb::SBFrame> frame = Enter(arguments);
  if (!frame)
    return frame.takeError();
  int64_t reference = GetSigned(arguments, "variablesReference", 0);
  std::string name = GetString(arguments, "name").str();
  lldb::SBValue container;
  std::string path = GetElementPath(reference, name);
  if (path.empty())
    path = FindContainerPath(reference, name, *frame, container);
  // Upstream takes the value of any expression for the address to watch.
  if (!reference)
    if (lldb::SBValue value = frame->GetValueForVariablePath(name.c_str());
        value && !value.GetType().IsPointerType())
      arguments["name"] = "&" + name;
  Reply reply = CallUpstream("dataBreakpointInfo", arguments);
  if (!reply || !reply->getString("dataId"))
    return reply;
  (*reply)["accessTypes"] = Array{"write"};
  // By its name, the watch is on the elements, and notices if they move.
  llvm::StringRef digits = GetString(*reply, "dataId").split('/').first;
  if (uint64_t address; !path.empty() && !digits.getAsInteger(16, address)) {
    if (container.GetType().IsReferenceType() &&
        container.GetLoadAddress() == address)
      address = container.Dereference().GetLoadAddress();
    if (llvm::Error error = CheckPath(path, address))
      return Object{{"dataId", nullptr},
                    {"description", llvm::toString(std::move(error))}};
    (*reply)["dataId"] = "=" + path;
    (*reply)["description"] = path;
  }
  // The address means something else on a tile with another image.
  Reply maps = GetReport("ipu memory map");
  if (!maps)
    return maps;
  std::vector<Object *> images = GetObjects(*maps, "groups");
  for (Object *image : images)
    if (ipu::TileSet tiles = GetTiles(*image);
        images.size() > 1 && tiles.contains(GetTile(g_dap.target.GetProcess())))
      (*reply)["dataId"] =
          GetString(*reply, "dataId").str() + "@" + tiles.str();
  return reply;
}

Reply Frames::Completions(Object &arguments) {
  if (llvm::Error error = Enter(arguments).takeError())
    return error;
  // Upstream would look for the cursor outside the text.
  llvm::StringRef text = GetString(arguments, "text");
  for (int64_t line = GetSigned(arguments, "line", 1);
       line > 1 && !text.empty(); --line)
    text = text.split('\n').second;
  text = text.take_front(GetUnsigned(arguments, "column", 0) - 1);
  while (!g_dap.command_escape_prefix.empty() &&
         text.consume_front(g_dap.command_escape_prefix))
    continue;
  return CallUpstream("completions", Object{{"text", llvm::json::fixUTF8(text)},
                                            {"column", text.size() + 1},
                                            {"frameId", arguments["frameId"]}});
}

Reply Frames::Evaluate(Object &arguments) {
  Reply reply = CallUpstream("evaluate", arguments);
  if (reply)
    AddMemoryReference(
        g_dap.variables.GetVariable(GetSigned(*reply, "variablesReference", 0)),
        *reply);
  return reply;
}
