//===-- CommandObjectIPUPrint.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Inspector.h"
#include "Plugins/Process/Colossus/StopReport.h"
#include "ipu/access/Printable.h"
#include "ipu/analysis/NumberSummary.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static constexpr size_t g_most_groups = 12;
static constexpr size_t g_most_outliers = 5;

namespace {

/// Tiles on which an expression has one value, or fails for one reason.
struct ValueGroup {
  ipu::TileSet tiles;
  /// 0 unless the user chose contexts.
  unsigned contexts = 0;
  Inspector::Value value;
  std::string error;
};

class ValueGroups {
public:
  void Add(unsigned tile, unsigned contexts,
           llvm::Expected<Inspector::Value> value);
  /// Joins the groups of different contexts that have the same tiles and value.
  void MergeContexts();

  /// In the order in which they were first met.
  std::vector<ValueGroup> groups;
  std::map<unsigned, std::vector<double>> numbers;
  /// That of the arrays.
  std::vector<uint64_t> shape;

private:
  std::map<std::pair<std::string, unsigned>, size_t> m_places;
};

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
  llvm::Expected<ValueGroups> Collect(Session &session, llvm::StringRef text);

  OptionGroupString m_frame;
};

} // namespace

void ValueGroups::Add(unsigned tile, unsigned contexts,
                      llvm::Expected<Inspector::Value> value) {
  ValueGroup group{{}, contexts, {}, ""};
  if (llvm::Error error = std::move(value).moveInto(group.value))
    group.error = ipu::printable(llvm::toString(std::move(error)));
  std::string key = group.error + '\0' + group.value.text;
  for (const ipu::Number &number : group.value.Numbers) {
    key.append(reinterpret_cast<const char *>(&number.Bits),
               sizeof(number.Bits));
    numbers[tile].push_back(number.toDouble());
  }
  if (!group.value.Shape.empty())
    shape = group.value.Shape;
  auto [place, is_new] = m_places.try_emplace({key, contexts}, groups.size());
  if (is_new)
    groups.push_back(std::move(group));
  groups[place->second].tiles.insert(tile);
}

void ValueGroups::MergeContexts() {
  std::map<std::pair<llvm::StringRef, std::string>, ValueGroup *> first;
  for (const auto &[key, index] : m_places) {
    ValueGroup &group = groups[index];
    auto [kept, is_new] =
        first.try_emplace({key.first, group.tiles.str()}, &group);
    if (!is_new) {
      kept->second->contexts |= group.contexts;
      group.tiles = {};
    }
  }
  llvm::erase_if(groups, [](ValueGroup &group) { return group.tiles.empty(); });
}

/// Such as `[2][5]`, for the number at \p index in a flattened array.
static std::string FormatIndex(size_t index, llvm::ArrayRef<uint64_t> shape) {
  std::string text;
  for (uint64_t extent : llvm::reverse(shape)) {
    text.insert(0, llvm::formatv("[{0}]", index % extent));
    index /= extent;
  }
  return text;
}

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

static llvm::json::Array ToJSON(llvm::ArrayRef<ValueGroup> groups, bool whole) {
  llvm::json::Array array;
  for (const ValueGroup &group : groups) {
    llvm::json::Object object{{"tiles", group.tiles.str()},
                              {"count", group.tiles.size()}};
    if (group.contexts)
      object["threads"] = ContextsToJSON(group.contexts);
    if (group.error.empty())
      object["value"] = llvm::json::fixUTF8(group.value.ToString(whole));
    else
      object["error"] = group.error;
    array.push_back(std::move(object));
  }
  return array;
}

llvm::Expected<ValueGroups> Print::Collect(Session &session,
                                           llvm::StringRef text) {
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

  TileExpression expression(text,
                            m_frame.GetOptionValue().GetCurrentValueAsRef());
  TileProgress progress(*this, *tiles);
  ValueGroups values;
  for (auto [tile, status] : llvm::zip(*tiles, *statuses)) {
    if (llvm::Error error = progress(tile))
      return error;
    session.Amend(tile, status);
    llvm::SmallVector<unsigned> choices;
    for (unsigned context = 0; context != ipu::NumContexts; ++context)
      if (HasContextsOption() && (*contexts >> context & 1))
        choices.push_back(1u << context);
    if (choices.empty())
      choices.push_back(0);
    for (unsigned choice : choices)
      values.Add(tile, choice,
                 session.GetInspector().Evaluate(expression, tile, status,
                                                 choice ? choice : *contexts,
                                                 /*wants_text=*/true));
  }
  values.MergeContexts();
  return values;
}

llvm::Error Print::Run(Session &session, const Args &args,
                       CommandReturnObject &result) {
  llvm::Expected<ValueGroups> values = Collect(session, args[0].ref());
  if (!values)
    return values.takeError();
  std::vector<ValueGroup> &groups = values->groups;
  ipu::NumberSummary summary = ipu::NumberSummary::of(values->numbers);
  if (WantsJSON()) {
    llvm::json::Object object{{"groups", ToJSON(groups, WantsAll())}};
    if (summary.Count &&
        (groups.size() > g_most_groups || !values->shape.empty()))
      object["summary"] = ToJSON(summary, values->shape);
    return PrintJSON(std::move(object), result);
  }

  size_t total = groups.size();
  if (total > g_most_groups && !WantsAll()) {
    // Failures and the largest groups say most.
    auto rank = [](const ValueGroup &group) {
      return std::tuple(group.error.empty(), ~group.tiles.size(),
                        group.tiles.front(), group.contexts);
    };
    llvm::sort(groups, [&](auto &a, auto &b) { return rank(a) < rank(b); });
    groups.resize(g_most_groups / 2);
  }
  std::vector<std::vector<std::string>> rows;
  for (const ValueGroup &group : groups) {
    std::string label =
        WantsAll() ? group.tiles.describe() : group.tiles.describeBriefly();
    if (group.contexts)
      label += ", " + ipu::describeContexts(group.contexts);
    rows.push_back({label, group.error.empty()
                               ? group.value.ToString(WantsAll())
                               : "<" + group.error + ">"});
  }
  Stream &stream = result.GetOutputStream();
  PrintTable(rows, stream);
  if (total > groups.size())
    stream.Format("and {0} more values, which --all shows\n",
                  total - groups.size());
  if (summary.Count && (total > g_most_groups || !values->shape.empty()))
    PrintSummary(summary, values->shape, WantsAll(), stream);
  return llvm::Error::success();
}

void colossus::AddPrintCommand(CommandObject &ipu) {
  AddSubcommand<Print>(ipu);
}
