//===-- CommandObjectIPU.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Completions.h"
#include "PlatformColossus.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Interpreter/CommandInterpreter.h"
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
      m_tiles(
          LLDB_OPT_SET_1, false, "tiles", 't', 0, eArgTypeValue,
          "The tiles: 7, 0-3,7, poplar:100, all, or a state (running, stopped, "
          "waiting, faulted, exited). The default is every attached tile.",
          ""),
      m_contexts(LLDB_OPT_SET_1, false, "workers", 'w', 0, eArgTypeValue,
                 "The contexts: supervisor, workers such as 0-5, or both.", ""),
      m_all(LLDB_OPT_SET_1, false, "all", 'a',
            "Leave nothing out, though it may not fit a screen.", false, true) {
  m_options.Append(&m_json);
  if (definition.traits & eTiles)
    m_options.Append(&m_tiles);
  if (definition.traits & eContexts)
    m_options.Append(&m_contexts);
  if (definition.traits & eAll)
    m_options.Append(&m_all);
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

const OptionDefinition *CommandObjectIPU::FindOption(llvm::StringRef word) {
  for (const OptionDefinition &option : GetOptions()->GetDefinitions())
    if (word.split('=').first == std::string("--") + option.long_option ||
        word == std::string{'-', char(option.short_option)})
      return &option;
  return nullptr;
}

void CommandObjectIPU::HandleCompletion(CompletionRequest &request) {
  size_t position = 0;
  for (size_t index = 0; index < request.GetCursorIndex(); ++index) {
    llvm::StringRef word = request.GetParsedLine()[index].ref();
    const OptionDefinition *option = FindOption(word);
    if (option && option->option_has_arg && !word.contains('=') &&
        ++index == request.GetCursorIndex()) {
      CommandArgumentType type = option->argument_type;
      return CompletePlaceholder(type == eArgTypeExpression     ? "expression"
                                 : type == eArgTypeFunctionName ? "function"
                                 : type == eArgTypeFilename
                                     ? "file"
                                     : option->long_option,
                                 m_interpreter, request);
    }
    if (option || word == "--")
      continue;
    if (m_definition.traits & eCommand) {
      for (; index; --index)
        request.ShiftArguments();
      return m_interpreter.HandleCompletionMatches(request);
    }
    position += !(m_definition.traits & eExpression);
  }

  if (request.GetCursorArgumentPrefix().starts_with("-"))
    return CommandObjectParsed::HandleCompletion(request);
  if (m_definition.traits & eCommand) {
    while (request.GetCursorIndex())
      request.ShiftArguments();
    return m_interpreter.HandleCompletionMatches(request);
  }
  if (!position)
    for (const std::string &choice : GetChoices())
      request.TryCompleteCurrentArg(choice);
  llvm::StringRef usage = m_definition.arguments;
  for (size_t count = 0; count <= position; ++count)
    usage = usage.split('<').second;
  CompletePlaceholder(usage.split('>').first, m_interpreter, request);
}

/// What is left of \p text after its first word, which may be in double quotes.
static llvm::StringRef SkipValue(llvm::StringRef text) {
  text = text.ltrim();
  if (text.consume_front("\""))
    while (!text.empty() && text.front() != '"')
      text = text.substr(text.front() == '\\' ? 2 : 1);
  return llvm::getToken(text).second;
}

llvm::StringRef CommandObjectIPU::SkipOptions(llvm::StringRef text) {
  while (true) {
    auto [word, rest] = llvm::getToken(text);
    const OptionDefinition *option = FindOption(word);
    if (!option)
      return text.ltrim();
    text =
        option->option_has_arg && !word.contains('=') ? SkipValue(rest) : rest;
  }
}

// LLDB would want `--` before free text, and would take `x -1` for an option.
void CommandObjectIPU::Execute(const char *text, CommandReturnObject &result) {
  if (!WantsRawCommandString())
    return CommandObjectParsed::Execute(text, result);
  llvm::StringRef rest = SkipOptions(text);
  std::string options(text, rest.begin());
  if (llvm::getToken(rest).first == "--") {
    rest = rest.drop_front(2);
  } else if (m_definition.traits & eExpression) {
    size_t end = rest.find(" -");
    while (end != rest.npos && !SkipOptions(rest.substr(end)).empty())
      end = rest.find(" -", end + 1);
    options += rest.substr(end);
    rest = rest.take_front(end);
  }
  // Quotes around the whole are the shell's habit, unless it is a character.
  rest = rest.trim();
  Args words(rest);
  bool is_quoted = words.size() == 1 && words[0].IsQuoted() &&
                   rest.back() == rest.front() &&
                   (rest.front() == '"' || words[0].ref().size() > 2);
  m_free_text = is_quoted ? words[0].ref() : rest;
  CommandObjectParsed::Execute(options.c_str(), result);
}

void CommandObjectIPU::DoExecute(Args &args, CommandReturnObject &result) {
  if (!m_free_text.empty())
    args.AppendArgument(m_free_text);
  llvm::StringRef wanted = m_definition.arguments;
  if (args.size() > wanted.count('<') ||
      args.size() < wanted.count('<') - wanted.count('['))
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
CommandObjectIPU::GetDeviceTiles(Session &session) {
  llvm::Expected<ipu::TileSet> tiles =
      GetTiles(session, session.GetDevice().tiles());
  if (tiles && tiles->empty())
    return makeError("no tile is in that state");
  return tiles;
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

llvm::Expected<unsigned> CommandObjectIPU::GetContexts() {
  if (!HasContextsOption())
    return ipu::AllContexts;
  return ipu::selectContexts(
      m_contexts.GetOptionValue().GetCurrentValueAsRef());
}

llvm::Error CommandObjectIPU::PrintJSON(llvm::json::Value report,
                                        CommandReturnObject &result) {
  result.GetOutputStream() << ipu::printableJSON(
                                  llvm::formatv("{0}", report).str())
                           << "\n";
  return llvm::Error::success();
}

llvm::Error CommandObjectIPUDevice::Run(const Args &args,
                                        CommandReturnObject &result) {
  llvm::Expected<std::shared_ptr<Session>> session = GetSession();
  return session ? Run(**session, args, result) : session.takeError();
}

llvm::Error CommandObjectIPUDevice::ReportStop(Session &session,
                                               const GroupStop &stop,
                                               CommandReturnObject &result,
                                               bool brief) {
  result.SetDidChangeProcessState(true);
  if (WantsJSON()) {
    // This also selects the thread that stopped.
    StreamString unused;
    PrintSelectedProcess(GetDebugger(), unused);
    return PrintJSON(GroupStopToJSON(session, stop), result);
  }
  if (!brief)
    PrintGroupStop(session, stop, result.GetOutputStream());
  PrintSelectedProcess(GetDebugger(), result.GetOutputStream());
  return llvm::Error::success();
}

TileProgress::TileProgress(CommandObject &command, size_t total)
    : m_debugger(command.GetDebugger()),
      m_line(m_debugger, command.GetCommandName().str(), total) {}

llvm::Error TileProgress::operator()(unsigned tile) {
  if (m_debugger.InterruptRequested())
    return makeError("interrupted at tile {0}", tile);
  m_line.Step();
  return llvm::Error::success();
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
  add("check", "Commands for the checkers, which catch bugs as they happen.",
      AddCheckCommands);
  add("core", "Commands for core files.", AddCoreCommands);
  add("device", "Commands for the devices that can be connected.",
      AddDeviceCommands);
  add("memory", "Commands for the memory of many tiles.", AddMemoryCommands);
  add("reverse", "Commands that go back in time.", AddReverseCommands);
  add("soc", "Commands that show the register blocks outside the tiles.",
      AddSocCommands);
  add("tensor", "Commands for the variables of a Poplar graph.",
      AddTensorCommands);
  add("vertex", "Commands for the vertices of a Poplar graph.",
      AddVertexCommands);
  add("thread", "Commands for the seven contexts of the selected tile.",
      AddThreadCommands);
  add("tile", "Commands that attach, select and list tiles.", AddTileCommands);
  for (auto add_command :
       {AddBacktraceCommand, AddBreakCommands, AddEachCommand, AddLogCommand,
        AddOriginCommand, AddPrintCommand, AddProfileCommand,
        AddReportCommands})
    add_command(*ipu);
  return ipu;
}
