//===-- CommandObjectIPU.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPU_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPU_H

#include "Plugins/Process/Colossus/ProgressLine.h"
#include "Plugins/Process/Colossus/Session/Session.h"
#include "lldb/Interpreter/CommandObject.h"
#include "lldb/Interpreter/OptionGroupBoolean.h"
#include "lldb/Interpreter/OptionGroupString.h"
#include "llvm/Support/JSON.h"

namespace ipu {
class GraphTensors;
} // namespace ipu

namespace lldb_private::colossus {

struct GroupStop;

/// What the subcommands of `ipu` share: the device is looked up on every use,
/// errors are returned, and a report is either text or one line of JSON.
class CommandObjectIPU : public CommandObjectParsed {
public:
  enum Traits : unsigned {
    eTiles = 1 << 0,
    eContexts = 1 << 1,
    /// It leaves out what does not fit a screen, unless given --all.
    eAll = 1 << 2,
    /// Its argument is free text, with options before it, or also after it.
    eCommand = 1 << 3,
    eExpression = 1 << 4,
  };

  struct Definition {
    /// All its words: `ipu tile list`.
    std::string name;
    std::string help;
    /// Such as `<symbol> <file>`, or null.
    const char *arguments = nullptr;
    unsigned traits = 0;
  };

  CommandObjectIPU(CommandInterpreter &interpreter,
                   const Definition &definition);

  Options *GetOptions() override;
  bool WantsRawCommandString() override {
    return m_definition.traits & (eCommand | eExpression);
  }
  bool WantsCompletion() override { return true; }
  void Execute(const char *text, CommandReturnObject &result) override;
  /// Goes by what the usage calls each argument: see CompletePlaceholder.
  void HandleCompletion(CompletionRequest &request) override;

protected:
  virtual llvm::Error Run(const Args &args, CommandReturnObject &result) = 0;

  /// Words that the first argument can be completed to as well.
  virtual std::vector<std::string> GetChoices() { return {}; }

  llvm::Expected<std::shared_ptr<Session>> GetSession();

  /// The tiles that `-t` names, by default \p scope.
  llvm::Expected<ipu::TileSet> GetTiles(Session &session,
                                        const ipu::TileSet &scope);

  /// As GetTiles of the whole device, but some must be chosen.
  llvm::Expected<ipu::TileSet> GetDeviceTiles(Session &session);
  /// As GetTiles, but some must be chosen, and all of them attached.
  llvm::Expected<ipu::TileSet> GetAttachedTiles(Session &session);

  /// The mask that `-w` names, by default of every context.
  llvm::Expected<unsigned> GetContexts();

  bool HasContextsOption() {
    return m_contexts.GetOptionValue().OptionWasSet();
  }
  bool WantsAll() { return m_all.GetOptionValue().GetCurrentValue(); }
  bool HasTilesOption() { return m_tiles.GetOptionValue().OptionWasSet(); }
  bool WantsJSON() { return m_json.GetOptionValue().GetCurrentValue(); }
  static llvm::Error PrintJSON(llvm::json::Value report,
                               CommandReturnObject &result);

  OptionGroupOptions m_options;

private:
  void DoExecute(Args &args, CommandReturnObject &result) final;

  /// The option that \p word is, or null.
  const OptionDefinition *FindOption(llvm::StringRef word);
  /// What is left of \p text after the options at its start.
  llvm::StringRef SkipOptions(llvm::StringRef text);

  const Definition m_definition;
  std::string m_free_text;
  OptionGroupBoolean m_json;
  OptionGroupString m_tiles;
  OptionGroupString m_contexts;
  OptionGroupBoolean m_all;
  bool m_options_are_final = false;
};

/// A command that needs a device.
class CommandObjectIPUDevice : public CommandObjectIPU {
public:
  using CommandObjectIPU::CommandObjectIPU;

protected:
  virtual llvm::Error Run(Session &session, const Args &args,
                          CommandReturnObject &result) = 0;

  /// Shows where the tiles are, or if \p brief only the one that is selected.
  llvm::Error ReportStop(Session &session, const GroupStop &stop,
                         CommandReturnObject &result, bool brief = false);

private:
  llvm::Error Run(const Args &args, CommandReturnObject &result) final;
};

/// Shows how far a command has got through its tiles, and fails on Ctrl-C.
class TileProgress {
public:
  TileProgress(CommandObject &command, const ipu::TileSet &tiles)
      : TileProgress(command, size_t(tiles.size())) {}
  /// It is to hear of \p total tiles.
  TileProgress(CommandObject &command, size_t total);
  llvm::Error operator()(unsigned tile);

private:
  Debugger &m_debugger;
  ProgressLine m_line;
};

/// The tensors of the selected tile's graph.
llvm::Expected<ipu::GraphTensors> OpenTensors(Session &session);

lldb::CommandObjectSP CreateIPUCommand(CommandInterpreter &interpreter);

/// Each of these adds subcommands to the command that it is given.
void AddTileCommands(CommandObject &tile);
void AddTensorCommands(CommandObject &tensor);
void AddVertexCommands(CommandObject &vertex);
void AddThreadCommands(CommandObject &thread);
void AddAppCommands(CommandObject &app);
void AddCheckCommands(CommandObject &check);
void AddCoreCommands(CommandObject &core);
void AddDeviceCommands(CommandObject &device);
void AddMemoryCommands(CommandObject &memory);
void AddBacktraceCommand(CommandObject &ipu);
void AddBreakCommands(CommandObject &ipu);
void AddEachCommand(CommandObject &ipu);
void AddLogCommand(CommandObject &ipu);
void AddOriginCommand(CommandObject &ipu);
void AddReverseCommands(CommandObject &reverse);
void AddPrintCommand(CommandObject &ipu);
void AddProfileCommand(CommandObject &ipu);
void AddReportCommands(CommandObject &ipu);
void AddSocCommands(CommandObject &soc);

/// Makes a command, and adds it under the last word of its name.
template <typename Command, typename... Ts>
void AddSubcommand(CommandObject &parent, Ts... values) {
  auto command =
      std::make_shared<Command>(parent.GetCommandInterpreter(), values...);
  parent.LoadSubCommand(command->GetCommandName().rsplit(' ').second, command);
}

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPU_H
