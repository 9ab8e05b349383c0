//===-- CommandObjectIPUDevice.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The commands that concern a device, and no tile: device, soc and log.

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/access/SelfTest.h"
#include "ipu/access/remote/Remote.h"
#include "ipu/arch/SocRegisters.h"
#include "ipu/support/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"
#include "lldb/Interpreter/OptionGroupUInt64.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {
class DeviceList : public CommandObjectIPU {
public:
  explicit DeviceList(CommandInterpreter &interpreter)
      : CommandObjectIPU(interpreter,
                         {"ipu device list",
                          "List the devices that 'platform connect' takes."}),
        m_server(LLDB_OPT_SET_1, false, "server", 's', 0, lldb::eArgTypeValue,
                 "List those of the ipu-server at HOST[:PORT].", "") {
    m_options.Append(&m_server);
  }

  llvm::Error Run(const Args &, CommandReturnObject &result) override {
    llvm::Expected<std::vector<ipu::DeviceSpec>> specs =
        ipu::listDevices(m_server.GetOptionValue().GetCurrentValueAsRef());
    if (!specs)
      return specs.takeError();
    std::optional<std::shared_ptr<Session>> session =
        llvm::expectedToStdOptional(GetSession());
    std::vector<std::vector<std::string>> table = {
        {"Device", "Type", "Architecture", "IPUs", "Tiles per IPU"}};
    llvm::json::Array devices;
    for (auto [id, spec] : llvm::enumerate(*specs)) {
      std::string type = spec.type();
      bool connected = session && !(*session)->GetConnection().GetCoreNotes() &&
                       (*session)->GetDevice().spec().Name == spec.Name &&
                       (*session)->GetDevice().spec().Server == spec.Server;
      table.push_back(
          {spec.Name, type, spec.Arch->Name.str(), std::to_string(spec.IPUs),
           std::to_string(spec.TilesPerIPU), connected ? "connected" : ""});
      devices.push_back(llvm::json::Object{{"id", id},
                                           {"type", type},
                                           {"architecture", spec.Arch->Name},
                                           {"ipus", spec.IPUs},
                                           {"tiles_per_ipu", spec.TilesPerIPU},
                                           {"connected", connected}});
    }
    if (WantsJSON())
      return PrintJSON(llvm::json::Object{{"devices", std::move(devices)}},
                       result);
    PrintTable(table, result.GetOutputStream());
    result.AppendMessage("For another size, connect to a type with options, "
                         "such as Sim21:ipus=2,tiles=8.");
    return llvm::Error::success();
  }

private:
  OptionGroupString m_server;
};

class DeviceTest : public CommandObjectIPUDevice {
public:
  explicit DeviceTest(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(interpreter,
                               {"ipu device test",
                                "Check the debug interface of each tile of the "
                                "connected device. This only reads."}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<std::vector<ipu::SelfTestResult>> results =
        ipu::selfTest(session.GetDevice());
    if (!results)
      return results.takeError();
    std::vector<std::vector<std::string>> table;
    llvm::json::Array checks;
    bool passed = true;
    for (const auto &[check, failed, detail] : *results) {
      passed &= failed.empty();
      table.push_back(
          {failed.empty() ? "passed" : "failed", check,
           failed.empty() ? "" : failed.describe() + ": " + detail});
      checks.push_back(llvm::json::Object{
          {"check", check}, {"failed", failed.str()}, {"detail", detail}});
    }
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"passed", passed}, {"checks", std::move(checks)}},
          result);
    PrintTable(table, result.GetOutputStream());
    const std::string &name = session.GetDevice().spec().Name;
    if (!passed)
      return ipu::makeError("device {0} has failed its self-test", name);
    result.AppendMessageWithFormatv("Device {0} has passed.", name);
    return llvm::Error::success();
  }
};

class SocReport : public CommandObjectIPUDevice {
public:
  SocReport(CommandInterpreter &interpreter, ipu::SocBlock block)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu soc " + getName(block).lower(),
             llvm::formatv("Show the {0} registers: {1}.", getName(block),
                           getDescription(block))}),
        m_block(block),
        m_dump(LLDB_OPT_SET_1, false, "dump", 'd',
               "Show every register, and not only the first of each instance.",
               false, true),
        m_ipu(LLDB_OPT_SET_1, false, "ipu", 'i', 0, lldb::eArgTypeIndex,
              "Which IPU of the device. The default is 0.", 0) {
    m_options.Append(&m_dump);
    m_options.Append(&m_ipu);
  }

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    ipu::Device &device = session.GetDevice();
    uint64_t ipu = m_ipu.GetOptionValue().GetCurrentValue();
    if (ipu >= device.spec().IPUs)
      return ipu::makeError("there is no IPU {0}: this device has {1}", ipu,
                            device.spec().IPUs);
    std::vector<ipu::SocRegister> shown;
    std::vector<uint32_t> offsets;
    for (const ipu::SocRegister &reg :
         getSocRegisters(*device.spec().Arch, m_block)) {
      if (!m_dump.GetOptionValue().GetCurrentValue() && !shown.empty() &&
          shown.back().Instance == reg.Instance)
        continue;
      shown.push_back(reg);
      if (reg.Offset)
        offsets.push_back(*reg.Offset);
    }
    llvm::Expected<std::vector<uint32_t>> values =
        device.readConfigurations(ipu, offsets);
    if (!values)
      return values.takeError();

    std::vector<std::vector<std::string>> table;
    llvm::json::Array registers;
    const uint32_t *next = values->data();
    for (const ipu::SocRegister &reg : shown) {
      // A register whose offset is unknown is not modelled, and reads 0.
      uint32_t value = reg.Offset ? *next++ : 0;
      table.push_back({getName(m_block).str(), reg.Instance, reg.Name,
                       llvm::formatv("{0:x8}", value),
                       reg.Offset ? "" : "(not modelled)"});
      registers.push_back(llvm::json::Object{{"instance", reg.Instance},
                                             {"register", reg.Name},
                                             {"offset", reg.Offset},
                                             {"value", value}});
    }
    if (WantsJSON())
      return PrintJSON(llvm::json::Object{{"block", getName(m_block)},
                                          {"ipu", ipu},
                                          {"registers", std::move(registers)}},
                       result);
    PrintTable(table, result.GetOutputStream());
    return llvm::Error::success();
  }

private:
  const ipu::SocBlock m_block;
  OptionGroupBoolean m_dump;
  OptionGroupUInt64 m_ipu;
};

class LogCommand : public CommandObjectIPU {
public:
  explicit LogCommand(CommandInterpreter &interpreter)
      : CommandObjectIPU(
            interpreter,
            {"ipu log",
             "Set what the device access library reports: trace (each access "
             "to the debug interface), debug (injections and system calls), "
             "info (loads, resumes and stops), warning, error, critical or "
             "off.",
             "<level>"}) {}

  std::vector<std::string> GetChoices() override {
    return {ipu::logLevelNames().begin(), ipu::logLevelNames().end()};
  }

  llvm::Error Run(const Args &args, CommandReturnObject &result) override {
    llvm::StringRef argument = args[0].ref();
    std::string name = argument.lower();
    llvm::ArrayRef<llvm::StringLiteral> names = ipu::logLevelNames();
    const llvm::StringLiteral *found = llvm::find(names, name);
    if (found == names.end())
      return ipu::makeError("unknown log level '{0}': use one of {1}", argument,
                            llvm::join(names, ", "));
    PluginSettings::Get().log_level = ipu::LogLevel(found - names.begin());
    if (auto session = llvm::expectedToStdOptional(GetSession()))
      (*session)->GetConnection().ApplyLogLevel();
    if (WantsJSON())
      return PrintJSON(llvm::json::Object{{"level", name}}, result);
    result.AppendMessageWithFormatv("The log level is {0}.", name);
    return llvm::Error::success();
  }
};
} // namespace

void colossus::AddDeviceCommands(CommandObject &device) {
  AddSubcommand<DeviceList>(device);
  AddSubcommand<DeviceTest>(device);
}

void colossus::AddSocCommands(CommandObject &soc) {
  for (ipu::SocBlock block : ipu::SocBlocks)
    AddSubcommand<SocReport>(soc, block);
}

void colossus::AddLogCommand(CommandObject &ipu) {
  AddSubcommand<LogCommand>(ipu);
}
