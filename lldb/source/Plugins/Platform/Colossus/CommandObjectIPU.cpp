//===-- CommandObjectIPU.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "PlatformColossus.h"
#include "ipu/analysis/TileSelection.h"
#include "ipu/arch/Errors.h"
#include "lldb/Interpreter/CommandObjectMultiword.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::makeError;

CommandObjectIPU::CommandObjectIPU(CommandInterpreter &interpreter,
                                   const Definition &definition)
    : CommandObjectParsed(interpreter, definition.name.c_str(),
                          definition.help.c_str()),
      m_definition(definition),
      m_json(LLDB_OPT_SET_1, false, "json", 'j',
             "Print the report as one line of JSON.", false, true),
      m_tiles(LLDB_OPT_SET_1, false, "tiles", 't', 0, eArgTypeValue,
              "The tiles: 7, 0-3,7, all, or a state (running, stopped, "
              "waiting, faulted, exited). The default is every attached tile.",
              "") {
  m_options.Append(&m_json);
  if (definition.takes_tiles)
    m_options.Append(&m_tiles);
  std::string syntax = definition.name + " [<cmd-options>]";
  if (definition.arguments) {
    AddSimpleArgumentList(eArgTypeValue, eArgRepeatPlus);
    syntax = syntax + " " + definition.arguments;
  }
  SetSyntax(syntax);
}

Options *CommandObjectIPU::GetOptions() {
  // A subclass has had its chance to add options by now.
  if (!std::exchange(m_options_are_final, true))
    m_options.Finalize();
  return &m_options;
}

void CommandObjectIPU::HandleArgumentCompletion(CompletionRequest &request,
                                                OptionElementVector &) {
  for (const std::string &choice : GetChoices())
    request.TryCompleteCurrentArg(choice);
}

void CommandObjectIPU::DoExecute(Args &args, CommandReturnObject &result) {
  if (args.size() != llvm::StringRef(m_definition.arguments).count('<'))
    return result.AppendErrorWithFormatv("usage: {0}", GetSyntax());
  result.SetStatus(eReturnStatusSuccessFinishResult);
  result.SetError(Run(args, result));
}

llvm::Expected<std::shared_ptr<Session>> CommandObjectIPU::GetSession() {
  return PlatformColossus::GetSession(GetDebugger());
}

llvm::Expected<ipu::TileSet>
CommandObjectIPU::GetTiles(Session &session, const ipu::TileSet &scope) {
  const OptionValueString &text = m_tiles.GetOptionValue();
  if (!text.OptionWasSet())
    return scope;
  return selectTiles(session.GetDevice(), text.GetCurrentValueAsRef(), scope);
}

llvm::Expected<ipu::TileSet>
CommandObjectIPU::GetAttachedTiles(Session &session) {
  ipu::TileSet attached = session.GetAttached();
  if (attached.empty())
    return makeError("no tile is attached: use 'process attach'");
  llvm::Expected<ipu::TileSet> tiles = GetTiles(session, attached);
  if (tiles && tiles->empty())
    return makeError("no attached tile is in that state");
  if (tiles && !(*tiles - attached).empty())
    return makeError("not attached to {0}", (*tiles - attached).describe());
  return tiles;
}

llvm::Error CommandObjectIPU::PrintJSON(llvm::json::Object object,
                                        CommandReturnObject &result) {
  result.GetOutputStream().Format("{0}\n",
                                  llvm::json::Value(std::move(object)));
  return llvm::Error::success();
}

llvm::Error CommandObjectIPUDevice::Run(const Args &args,
                                        CommandReturnObject &result) {
  llvm::Expected<std::shared_ptr<Session>> session = GetSession();
  return session ? Run(**session, args, result) : session.takeError();
}

CommandObjectSP colossus::CreateIPUCommand(CommandInterpreter &interpreter) {
  auto ipu = std::make_shared<CommandObjectMultiword>(
      interpreter, "ipu", "Commands for the tiles of an IPU device, together.",
      "ipu <subcommand> [<subcommand-options>]");
  auto add = [&](const std::string &word, const char *help,
                 void (*add_commands)(CommandObject &)) {
    std::string name = "ipu " + word;
    auto group = std::make_shared<CommandObjectMultiword>(
        interpreter, name.c_str(), help,
        (name + " <subcommand> [<subcommand-options>]").c_str());
    add_commands(*group);
    ipu->LoadSubCommand(word, group);
  };
  add("app", "Commands that run and stop tiles together.", AddAppCommands);
  add("device", "Commands for the devices that can be connected.",
      AddDeviceCommands);
  add("memory", "Commands for the memory of many tiles.", AddMemoryCommands);
  add("soc", "Commands that show the register blocks outside the tiles.",
      AddSocCommands);
  add("thread", "Commands for the seven contexts of the selected tile.",
      AddThreadCommands);
  add("tile", "Commands that attach, select and list tiles.", AddTileCommands);
  ipu->LoadSubCommand("log", CreateLogCommand(interpreter));
  return ipu;
}
