//===-- CommandObjectIPUEach.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "lldb/Interpreter/CommandInterpreter.h"
#include "lldb/Interpreter/CommandReturnObject.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static constexpr size_t g_most_lines = 40;

namespace {

class Each : public CommandObjectIPUDevice {
  /// The tiles that gave each output, and whether the command succeeded there.
  using Key = std::pair<std::string, bool>;
  using Outputs = llvm::MapVector<Key, ipu::TileSet, std::map<Key, unsigned>>;

public:
  explicit Each(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu each",
             "Run an LLDB command on each tile, and fold equal outputs.",
             "<command>", eTiles | eContexts | eAll | eCommand}) {}

  // This cannot be left to Run: a nested use would have reset the options.
  void Execute(const char *text, CommandReturnObject &result) override {
    if (m_running)
      return result.AppendError("'ipu each' cannot run itself");
    llvm::SaveAndRestore<bool> running(m_running, true);
    CommandObjectIPUDevice::Execute(text, result);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override;

private:
  Key RunOnSelectedTile(const char *command, unsigned contexts);
  void Print(const Outputs &outputs, Stream &stream);

  bool m_running = false;
};

} // namespace

/// These would make every tile's output differ.
static std::string RemoveSerialNumbers(std::string text) {
  static const llvm::Regex g_numbered("(^Process|<user expression) [0-9]+",
                                      llvm::Regex::Newline);
  while (g_numbered.match(text))
    text = g_numbered.sub("\\1", text);
  return text;
}

Each::Key Each::RunOnSelectedTile(const char *command, unsigned contexts) {
  Key key("", true);
  auto run = [&](const ExecutionContext &context) {
    CommandReturnObject one(GetDebugger().GetUseColor() && !WantsJSON());
    m_interpreter.HandleCommand(command, eLazyBoolNo, context, one);
    key.first += RemoveSerialNumbers(one.GetOutputData().str() +
                                     one.GetErrorData().str());
    key.second &= one.Succeeded();
  };
  ExecutionContext selected = GetDebugger().GetSelectedExecutionContext();
  if (!HasContextsOption() || !selected.HasProcessScope()) {
    run(selected);
    return key;
  }
  for (unsigned context = 0; context != ipu::NumContexts; ++context) {
    ThreadSP thread =
        selected.GetProcessRef().GetThreadList().FindThreadByIndexID(context +
                                                                     1);
    if (thread && (contexts >> context & 1)) {
      key.first += ipu::getContextName(context).str() + ":\n";
      run(ExecutionContext(
          thread->GetSelectedFrame(DoNoSelectMostRelevantFrame)));
    }
  }
  return key;
}

void Each::Print(const Outputs &outputs, Stream &stream) {
  size_t lines = 0;
  for (auto [index, entry] : llvm::enumerate(outputs)) {
    const auto &[key, tiles] = entry;
    if (lines >= g_most_lines && !WantsAll()) {
      stream.Format("and {0} more outputs, which --all shows\n",
                    outputs.size() - index);
      return;
    }
    stream << (WantsAll() ? tiles.describe() : tiles.describeBriefly())
           << (key.first.empty() ? ": no output\n" : ":\n");
    if (!key.first.empty())
      for (llvm::StringRef line :
           llvm::split(llvm::StringRef(key.first).rtrim('\n'), '\n'))
        stream << "  " << line << "\n";
    lines += 1 + llvm::count(key.first, '\n');
  }
}

llvm::Error Each::Run(Session &session, const Args &args,
                      CommandReturnObject &result) {
  llvm::Expected<ipu::TileSet> tiles = GetAttachedTiles(session);
  if (!tiles)
    return tiles.takeError();
  llvm::Expected<unsigned> contexts = GetContexts();
  if (!contexts)
    return contexts.takeError();

  // A command that resumes a tile must end before the next tile's begins.
  Debugger &debugger = GetDebugger();
  auto restore =
      llvm::make_scope_exit([&, target = debugger.GetSelectedTarget(),
                             async = debugger.GetAsyncExecution()] {
        session.GetEvents().EndFolding();
        debugger.SetAsyncExecution(async);
        if (target)
          debugger.GetTargetList().SetSelectedTarget(target);
      });
  debugger.SetAsyncExecution(false);
  session.GetEvents().BeginFolding();

  TileProgress progress(*this, *tiles);
  Outputs outputs;
  for (unsigned tile : *tiles) {
    if (llvm::Error error = progress(tile))
      return error;
    if (llvm::Error error = session.GetTiles().Select(tile))
      outputs[{"error: " + toString(std::move(error)) + "\n", false}].insert(
          tile);
    else
      outputs[RunOnSelectedTile(args[0].c_str(), *contexts)].insert(tile);
  }

  if (!WantsJSON()) {
    Print(outputs, result.GetOutputStream());
    return llvm::Error::success();
  }
  llvm::json::Array groups;
  for (const auto &[key, at] : outputs)
    groups.push_back(
        llvm::json::Object{{"tiles", at.str()},
                           {"count", at.size()},
                           {"output", llvm::json::fixUTF8(key.first)},
                           {"succeeded", key.second}});
  return PrintJSON(llvm::json::Object{{"groups", std::move(groups)}}, result);
}

void colossus::AddEachCommand(CommandObject &ipu) { AddSubcommand<Each>(ipu); }
