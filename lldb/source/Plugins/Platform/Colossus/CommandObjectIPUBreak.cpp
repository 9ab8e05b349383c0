//===-- CommandObjectIPUBreak.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/ChipBreakpoints.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/support/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"
#include "lldb/Interpreter/OptionGroupUInt64.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {

/// LLDB's own option would refuse `'a' == letter`, for its first quote.
class OptionGroupText : public OptionGroupString {
public:
  using OptionGroupString::OptionGroupString;

  Status SetOptionValue(uint32_t, llvm::StringRef text,
                        ExecutionContext *) override {
    m_value.SetOptionWasSet();
    return m_value.SetCurrentValue(text);
  }
};

class BreakCommand : public CommandObjectIPUDevice {
public:
  BreakCommand(CommandInterpreter &interpreter, bool is_watch)
      : CommandObjectIPUDevice(
            interpreter,
            {is_watch ? "ipu watch" : "ipu break",
             std::string(is_watch
                             ? "Stop when a variable, or the bytes at an "
                               "address, change on any of a set of tiles."
                             : "Stop at a function, file:line or address on "
                               "any of a set of tiles.") +
                 " Tiles that are attached later get it too. Give 'list' to "
                 "see them all, and 'delete' with a number, or none for all.",
             is_watch ? "<variable>|list|delete [<number>]"
                      : "<location>|list|delete [<number>]",
             eTiles | eContexts}),
        m_is_watch(is_watch),
        m_condition(
            LLDB_OPT_SET_1, false, "condition", 'c', 0, eArgTypeExpression,
            "Stop only if this is true. It may use $tile and $worker.", ""),
        m_size(LLDB_OPT_SET_1, false, "size", 's', 0, eArgTypeByteSize,
               "The bytes to watch at an address. The default is 4.", 4),
        m_ignore_count(
            LLDB_OPT_SET_1, false, "ignore-count", 'i', 0, eArgTypeCount,
            "Let this many hits pass, counted over all the tiles.", 0),
        m_log(LLDB_OPT_SET_1, false, "log", 'l', 0, eArgTypeValue,
              "Print this text at each hit, with the value of each "
              "{expression} in it, and do not stop.",
              "") {
    m_options.Append(&m_condition);
    m_options.Append(&m_ignore_count);
    m_options.Append(&m_log);
    if (is_watch)
      m_options.Append(&m_size);
  }

  std::vector<std::string> GetChoices() override { return {"list", "delete"}; }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    // In quotes, either word is the name of a function or a variable.
    llvm::StringRef word = args[0].IsQuoted() ? "" : args[0].ref();
    if (word == "delete")
      return Delete(session, args, result);
    if (args.size() > 1)
      return ipu::makeError("usage: {0}", GetSyntax());
    return word == "list" ? List(session, result)
                          : Add(session, args[0].ref(), result);
  }

private:
  llvm::Error Add(Session &session, llvm::StringRef location,
                  CommandReturnObject &result);
  llvm::Error List(Session &session, CommandReturnObject &result);
  llvm::Error Delete(Session &session, const Args &args,
                     CommandReturnObject &result);

  const bool m_is_watch;
  OptionGroupText m_condition;
  OptionGroupUInt64 m_size;
  OptionGroupUInt64 m_ignore_count;
  OptionGroupText m_log;
};

} // namespace

static llvm::json::Value ToJSON(const ChipBreakpoint &breakpoint) {
  ipu::TileSet tiles = breakpoint.GetPlacedTiles();
  llvm::json::Object object{
      {"id", breakpoint.id},
      {"location", llvm::json::fixUTF8(breakpoint.location)},
      {"tiles", tiles.str()},
      {"count", tiles.size()},
      {"hits", breakpoint.hits}};
  object["addresses"] =
      llvm::json::Array(llvm::make_first_range(breakpoint.placed));
  if (breakpoint.condition)
    object["condition"] = llvm::json::fixUTF8(breakpoint.condition->text);
  if (breakpoint.ignore_count)
    object["ignore_count"] = breakpoint.ignore_count;
  if (breakpoint.message)
    object["log"] = llvm::json::fixUTF8(breakpoint.message->GetText());
  if (breakpoint.contexts != ipu::AllContexts)
    object["threads"] = ContextsToJSON(breakpoint.contexts);
  return object;
}

static std::string Describe(Session &session,
                            const ChipBreakpoint &breakpoint) {
  ipu::TileSet tiles = breakpoint.GetPlacedTiles();
  std::string text = breakpoint.location;
  if (!breakpoint.is_watch && breakpoint.placed.size() == 1)
    text = CodeLocation::Find(session, tiles.front(),
                              breakpoint.placed.begin()->first)
               .ToString();
  text = llvm::formatv("{0}: {1}, on {2}", breakpoint.GetName(), text,
                       tiles.empty() ? "no tile yet" : tiles.describeBriefly());
  if (breakpoint.contexts != ipu::AllContexts)
    text += ", " + ipu::describeContexts(breakpoint.contexts);
  if (breakpoint.condition)
    text += ", if " + breakpoint.condition->text;
  if (breakpoint.ignore_count)
    text += llvm::formatv(", from hit {0}", breakpoint.ignore_count + 1);
  if (breakpoint.message)
    text += ", logs '" + breakpoint.message->GetText() + "'";
  return text;
}

llvm::Error BreakCommand::Add(Session &session, llvm::StringRef location,
                              CommandReturnObject &result) {
  ChipBreakpoint wanted;
  wanted.is_watch = m_is_watch;
  wanted.location = location;
  wanted.size =
      std::min<uint64_t>(m_size.GetOptionValue().GetCurrentValue(), UINT32_MAX);
  if (llvm::StringRef text =
          m_condition.GetOptionValue().GetCurrentValueAsRef();
      !text.empty())
    wanted.condition.emplace(text);
  wanted.ignore_count = m_ignore_count.GetOptionValue().GetCurrentValue();
  if (m_log.GetOptionValue().OptionWasSet())
    wanted.message.emplace(m_log.GetOptionValue().GetCurrentValueAsRef());
  if (llvm::Error error = GetDeviceTiles(session).moveInto(wanted.wanted))
    return error;
  if (llvm::Error error = GetContexts().moveInto(wanted.contexts))
    return error;

  llvm::Expected<ChipBreakpoint> added =
      session.GetBreakpoints().Add(std::move(wanted));
  if (!added)
    return added.takeError();
  if (WantsJSON())
    return PrintJSON(ToJSON(*added), result);
  result.AppendMessage(Describe(session, *added));
  return llvm::Error::success();
}

llvm::Error BreakCommand::List(Session &session, CommandReturnObject &result) {
  std::vector<ChipBreakpoint> all = session.GetBreakpoints().List(m_is_watch);
  if (WantsJSON())
    return PrintJSON(
        llvm::json::Object{{m_is_watch ? "watchpoints" : "breakpoints",
                            llvm::json::Array(llvm::map_range(all, ToJSON))}},
        result);
  for (const ChipBreakpoint &breakpoint : all)
    result.AppendMessageWithFormatv(
        "{0}; hit count = {1}", Describe(session, breakpoint), breakpoint.hits);
  if (all.empty())
    result.AppendMessageWithFormatv("There is no {0}.", GetCommandName());
  return llvm::Error::success();
}

llvm::Error BreakCommand::Delete(Session &session, const Args &args,
                                 CommandReturnObject &result) {
  std::vector<unsigned> ids;
  if (args.size() == 1)
    for (const ChipBreakpoint &one : session.GetBreakpoints().List(m_is_watch))
      ids.push_back(one.id);
  else if (args[1].ref().getAsInteger(10, ids.emplace_back()))
    return ipu::makeError("'{0}' is not a number of '{1} list'", args[1].ref(),
                          GetCommandName());
  for (unsigned id : ids) {
    if (llvm::Error error = session.GetBreakpoints().Delete(m_is_watch, id))
      return error;
    if (!WantsJSON())
      result.AppendMessageWithFormatv("Deleted {0} {1}.", GetCommandName(), id);
  }
  return WantsJSON() ? PrintJSON(llvm::json::Object{{"deleted", ids}}, result)
                     : llvm::Error::success();
}

void colossus::AddBreakCommands(CommandObject &ipu) {
  AddSubcommand<BreakCommand>(ipu, /*is_watch=*/false);
  AddSubcommand<BreakCommand>(ipu, /*is_watch=*/true);
}
