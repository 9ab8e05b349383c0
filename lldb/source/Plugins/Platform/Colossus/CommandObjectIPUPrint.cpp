//===-- CommandObjectIPUPrint.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ValueGroups.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static constexpr size_t g_most_groups = 12;
static constexpr size_t g_most_outliers = 5;

namespace {
class Print : public CommandObjectIPUDevice {
public:
  explicit Print(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu print",
             "Evaluate an expression on each tile, and group the tiles by its "
             "value. It is evaluated in the innermost frame that has its "
             "variables, and may use $tile and $worker.",
             "<expression>", eTiles | eContexts | eAll | eExpression}),
        m_frame(LLDB_OPT_SET_1, false, "frame", 'f', 0,
                lldb::eArgTypeFunctionName,
                "Evaluate in the innermost frame of this function.", "") {
    m_options.Append(&m_frame);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override;

private:
  llvm::Error Collect(Session &session, ValueGroups &values);

  OptionGroupString m_frame;
};
} // namespace

static void PrintSummary(const ipu::NumberSummary &summary,
                         llvm::ArrayRef<uint64_t> shape, bool whole,
                         Stream &stream) {
  stream.Printf("%zu numbers", summary.Count);
  if (summary.Min <= summary.Max)
    stream.Printf(" from %.9g to %.9g", summary.Min, summary.Max);
  stream.Format("; {0} NaN", summary.NaNCount);
  if (summary.NaNCount)
    stream.Format(", on {0}", summary.NaNTiles.describeBriefly());
  if (summary.InfinityCount)
    stream.Format("; {0} infinite, on {1}", summary.InfinityCount,
                  summary.InfinityTiles.describeBriefly());
  stream.EOL();
  for (auto [index, outlier] : llvm::enumerate(summary.Outliers)) {
    if (index == g_most_outliers && !whole) {
      stream.Format("and {0} more tiles with outliers\n",
                    summary.Outliers.size() - index);
      break;
    }
    stream.Printf("outlier: %.9g on tile %u", outlier.Value, outlier.Tile);
    stream << (shape.empty() ? "" : ", at " + FormatIndex(outlier.Index, shape))
           << "\n";
  }
}

static llvm::json::Object ToJSON(const ipu::NumberSummary &summary,
                                 llvm::ArrayRef<uint64_t> shape) {
  llvm::json::Array outliers;
  for (const ipu::NumberSummary::Outlier &outlier : summary.Outliers)
    outliers.push_back(
        llvm::json::Object{{"tile", outlier.Tile},
                           {"index", FormatIndex(outlier.Index, shape)},
                           {"value", outlier.Value}});
  llvm::json::Object object{{"count", summary.Count},
                            {"nan_count", summary.NaNCount},
                            {"nan_tiles", summary.NaNTiles.str()},
                            {"infinity_count", summary.InfinityCount},
                            {"infinity_tiles", summary.InfinityTiles.str()},
                            {"outliers", std::move(outliers)}};
  if (summary.Min <= summary.Max) {
    object["min"] = summary.Min;
    object["max"] = summary.Max;
  }
  return object;
}

/// JSON has no NaN or infinity, so those are strings.
static llvm::json::Value ToJSON(const ipu::Number &number) {
  if (number.Type.Kind == 'b')
    return number.Bits != 0;
  if (number.Type.Kind == 'i')
    return int64_t(number.Bits);
  if (number.Type.Kind == 'u')
    return number.Bits;
  if (std::isfinite(number.toDouble()))
    return number.toDouble();
  return number.str();
}

static llvm::json::Array ToJSON(llvm::ArrayRef<ValueGroup> groups) {
  llvm::json::Array array;
  for (const ValueGroup &group : groups) {
    llvm::json::Object object{{"tiles", group.tiles.str()},
                              {"count", group.tiles.size()}};
    if (group.contexts)
      object["threads"] = ContextsToJSON(group.contexts);
    if (group.error.empty())
      object["value"] = llvm::json::fixUTF8(group.text);
    else
      object["error"] = group.error;
    if (group.number) {
      object["number"] = ToJSON(*group.number);
      object["type"] = group.number->Type.getName();
    } else if (group.element_type) {
      object["type"] = group.element_type->getName();
    }
    if (!group.function.empty())
      object["function"] = llvm::json::fixUTF8(group.function);
    if (!group.difference.empty())
      object["difference"] = llvm::json::fixUTF8(group.difference);
    array.push_back(std::move(object));
  }
  return array;
}

llvm::Error Print::Collect(Session &session, ValueGroups &values) {
  llvm::Expected<ipu::TileSet> tiles = GetAttachedTiles(session);
  if (!tiles)
    return tiles.takeError();
  llvm::Expected<unsigned> contexts = GetContexts();
  if (!contexts)
    return contexts.takeError();
  llvm::Expected<std::vector<ipu::TileStatus>> statuses =
      session.GetDevice().status(*tiles);
  if (!statuses)
    return statuses.takeError();

  TileProgress progress(*this, *tiles);
  for (auto [tile, status] : llvm::zip(*tiles, *statuses)) {
    if (llvm::Error error = progress(tile))
      return error;
    session.GetReasons().Amend(tile, status);
    llvm::SmallVector<unsigned> choices;
    for (unsigned context = 0; context != ipu::NumContexts; ++context)
      if (HasContextsOption() && (*contexts >> context & 1))
        choices.push_back(1u << context);
    if (choices.empty())
      choices.push_back(0);
    for (unsigned choice : choices)
      if (llvm::Error error =
              values.Add({tile, status, choice ? choice : *contexts}, choice))
        return error;
  }
  values.MergeContexts();
  return llvm::Error::success();
}

llvm::Error Print::Run(Session &session, const Args &args,
                       CommandReturnObject &result) {
  TileExpression expression(args[0].ref(),
                            m_frame.GetOptionValue().GetCurrentValueAsRef());
  ValueGroups values(session.GetInspector(), expression, WantsAll());
  if (llvm::Error error = Collect(session, values))
    return error;
  std::vector<ValueGroup> &groups = values.groups;
  bool is_mixed = values.MixesFunctions();
  size_t total = groups.size(), shown = total;
  if (total > g_most_groups && !WantsAll() && !WantsJSON()) {
    // Failures and the largest groups say most.
    auto rank = [](const ValueGroup &group) {
      return std::tuple(group.error.empty(), ~group.tiles.size(),
                        group.tiles.front(), group.contexts);
    };
    llvm::sort(groups, [&](auto &a, auto &b) { return rank(a) < rank(b); });
    shown = g_most_groups / 2;
  }
  if (llvm::Error error =
          values.FindDifferences(shown, TileProgress(*this, shown)))
    return error;
  groups.resize(shown);
  if (!is_mixed)
    for (ValueGroup &group : groups)
      group.function.clear();

  // Unrelated variables have no outliers.
  ipu::NumberSummary summary =
      is_mixed ? ipu::NumberSummary() : std::move(values.numbers).finish();
  if (WantsJSON()) {
    llvm::json::Object object{{"groups", ToJSON(groups)}};
    if (summary.Count &&
        (groups.size() > g_most_groups || !values.shape.empty()))
      object["summary"] = ToJSON(summary, values.shape);
    return PrintJSON(std::move(object), result);
  }

  std::vector<std::vector<std::string>> rows;
  for (const ValueGroup &group : groups) {
    std::string label =
        WantsAll() ? group.tiles.describe() : group.tiles.describeBriefly();
    if (group.contexts)
      label += ", " + ipu::describeContexts(group.contexts);
    rows.push_back(
        {label, group.error.empty() ? group.text : "<" + group.error + ">"});
    if (!group.difference.empty())
      rows.back().back() += " with " + group.difference;
    if (!group.function.empty())
      rows.back().push_back("in " + group.function);
  }
  Stream &stream = result.GetOutputStream();
  PrintTable(rows, stream);
  if (total > groups.size())
    stream.Format("and {0} more values, which --all shows\n",
                  total - groups.size());
  if (summary.Count && (total > g_most_groups || !values.shape.empty()))
    PrintSummary(summary, values.shape, WantsAll(), stream);
  return llvm::Error::success();
}

void colossus::AddPrintCommand(CommandObject &ipu) {
  AddSubcommand<Print>(ipu);
}
