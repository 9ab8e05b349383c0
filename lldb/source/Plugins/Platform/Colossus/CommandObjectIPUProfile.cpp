//===-- CommandObjectIPUProfile.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "ipu/analysis/profile/Profile.h"
#include "ipu/support/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::makeError;
using ipu::TileSet;

namespace {

class Profile : public CommandObjectIPUDevice {
public:
  explicit Profile(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu profile",
             "Show where the simulated cycles so far have gone: by function, "
             "by line, and to compute, sync and exchange on each tile. Say "
             "what to try.",
             nullptr, eTiles | eContexts | eAll}),
        m_callers(LLDB_OPT_SET_1, false, "callers", 'c',
                  "Show the cycles by call stack.", false, true),
        m_function(LLDB_OPT_SET_1, false, "function", 'f',
                   lldb::eSymbolCompletion, lldb::eArgTypeFunctionName,
                   "Show this function's instructions beside its source.", ""),
        m_exact(LLDB_OPT_SET_1, false, "exact", 'e',
                "Count the instructions, even if that means replaying a long "
                "run.",
                false, true),
        m_reset(LLDB_OPT_SET_1, false, "reset", 'r',
                "Start counting afresh from here.", false, true) {
    m_options.Append(&m_callers);
    m_options.Append(&m_function);
    m_options.Append(&m_exact);
    m_options.Append(&m_reset);
  }

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    const bool callers = m_callers.GetOptionValue().GetCurrentValue();
    const bool function = m_function.GetOptionValue().OptionWasSet();
    const bool reset = m_reset.GetOptionValue().GetCurrentValue();
    if (callers + function + reset > 1)
      return makeError("give only one of --callers, --function and --reset");
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    if (reset)
      return Reset(session, *tiles, result);

    ipu::ProfileOptions options;
    options.Exact = callers || function || HasContextsOption() ||
                    m_exact.GetOptionValue().GetCurrentValue();
    if (llvm::Error error = GetContexts().moveInto(options.Contexts))
      return error;
    llvm::Expected<ipu::Profile> profile =
        ipu::Profile::gather(session.GetDevice(), session.GetUnwinders(),
                             *tiles, TileProgress(*this, *tiles), options);
    if (!profile)
      return profile.takeError();
    if (options.Exact)
      if (llvm::Error error = profile->checkExact())
        return error;
    if (function)
      return ShowFunctions(*profile, result);
    if (!callers)
      return Show(*profile, *profile, result);
    return Show(*profile, llvm::cantFail(profile->getCallers()), result);
  }

private:
  llvm::Error Reset(Session &session, const TileSet &tiles,
                    CommandReturnObject &result) {
    if (HasContextsOption())
      return makeError("--reset applies to whole tiles, and takes no -w");
    if (llvm::Error error = ipu::resetProfile(session.GetDevice(), tiles))
      return error;
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"tiles", tiles.str()}, {"count", tiles.size()}},
          result);
    result.AppendMessageWithFormatv("Reset the profile of {0}.",
                                    tiles.describe());
    return llvm::Error::success();
  }

  template <typename View>
  llvm::Error Show(const ipu::Profile &profile, const View &view,
                   CommandReturnObject &result) {
    if (WantsJSON())
      return PrintJSON(view.toJSON(), result);
    llvm::raw_ostream &stream = result.GetOutputStream().AsRawOstream();
    profile.printBeginning(stream);
    view.print(stream, WantsAll());
    return llvm::Error::success();
  }

  llvm::Error ShowFunctions(const ipu::Profile &profile,
                            CommandReturnObject &result) {
    llvm::Expected<std::vector<ipu::FunctionProfile>> found =
        profile.getFunctions(
            m_function.GetOptionValue().GetCurrentValueAsRef());
    if (!found)
      return found.takeError();
    if (WantsJSON()) {
      llvm::json::Array functions;
      for (const ipu::FunctionProfile &one : *found)
        functions.push_back(one.toJSON());
      return PrintJSON(llvm::json::Object{{"functions", std::move(functions)}},
                       result);
    }
    llvm::raw_ostream &stream = result.GetOutputStream().AsRawOstream();
    profile.printBeginning(stream);
    for (const ipu::FunctionProfile &one :
         llvm::ArrayRef(*found).take_front(WantsAll() ? found->size() : 1))
      one.print(stream, WantsAll());
    if (found->size() > 1 && !WantsAll())
      stream << "That is the costliest of " << found->size()
             << " with this name; --all shows the rest.\n";
    return llvm::Error::success();
  }

  OptionGroupBoolean m_callers;
  OptionGroupString m_function;
  OptionGroupBoolean m_exact;
  OptionGroupBoolean m_reset;
};

} // namespace

void colossus::AddProfileCommand(CommandObject &ipu) {
  AddSubcommand<Profile>(ipu);
}
