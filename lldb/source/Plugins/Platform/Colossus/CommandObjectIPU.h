//===-- CommandObjectIPU.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPU_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPU_H

#include "Plugins/Process/Colossus/Session.h"
#include "lldb/Interpreter/CommandObject.h"
#include "lldb/Interpreter/OptionGroupBoolean.h"
#include "lldb/Interpreter/OptionGroupString.h"
#include "llvm/Support/JSON.h"

namespace lldb_private::colossus {

/// What the subcommands of `ipu` share: the device is looked up on every use,
/// errors are returned, and a report is either text or one line of JSON.
class CommandObjectIPU : public CommandObjectParsed {
public:
  struct Definition {
    /// All its words: `ipu tile list`.
    std::string name;
    std::string help;
    /// Such as `<symbol> <file>`, or null.
    const char *arguments = nullptr;
    bool takes_tiles = false;
  };

  CommandObjectIPU(CommandInterpreter &interpreter,
                   const Definition &definition);

  Options *GetOptions() override;
  void HandleArgumentCompletion(CompletionRequest &request,
                                OptionElementVector &options) override;

protected:
  virtual llvm::Error Run(const Args &args,
                          CommandReturnObject &result) = 0;

  /// What the argument can be completed to.
  virtual std::vector<std::string> GetChoices() { return {}; }

  llvm::Expected<std::shared_ptr<Session>> GetSession();

  /// The tiles that `-t` names, by default \p scope.
  llvm::Expected<ipu::TileSet> GetTiles(Session &session,
                                        const ipu::TileSet &scope);

  /// As GetTiles, but some must be chosen, and all of them attached.
  llvm::Expected<ipu::TileSet> GetAttachedTiles(Session &session);

  bool HasTilesOption() { return m_tiles.GetOptionValue().OptionWasSet(); }
  bool WantsJSON() { return m_json.GetOptionValue().GetCurrentValue(); }
  static llvm::Error PrintJSON(llvm::json::Object object,
                               CommandReturnObject &result);

  OptionGroupOptions m_options;

private:
  void DoExecute(Args &args, CommandReturnObject &result) final;

  const Definition m_definition;
  OptionGroupBoolean m_json;
  OptionGroupString m_tiles;
  bool m_options_are_final = false;
};

/// A command that needs a device.
class CommandObjectIPUDevice : public CommandObjectIPU {
public:
  using CommandObjectIPU::CommandObjectIPU;

protected:
  virtual llvm::Error Run(Session &session, const Args &args,
                          CommandReturnObject &result) = 0;

private:
  llvm::Error Run(const Args &args, CommandReturnObject &result) final;
};

lldb::CommandObjectSP CreateIPUCommand(CommandInterpreter &interpreter);

/// Each of these adds its subcommands to the command that it is named after.
void AddTileCommands(CommandObject &tile);
void AddThreadCommands(CommandObject &thread);
void AddAppCommands(CommandObject &app);
void AddDeviceCommands(CommandObject &device);
void AddMemoryCommands(CommandObject &memory);
void AddSocCommands(CommandObject &soc);
lldb::CommandObjectSP CreateLogCommand(CommandInterpreter &interpreter);

/// Makes a command, and adds it under the last word of its name.
template <typename Command, typename... Ts>
void AddSubcommand(CommandObject &parent, Ts... values) {
  auto command =
      std::make_shared<Command>(parent.GetCommandInterpreter(), values...);
  parent.LoadSubCommand(command->GetCommandName().rsplit(' ').second, command);
}

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMMANDOBJECTIPU_H
