//===-- CommandObjectIPUPrint.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/Inspector.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/values/NumberSummary.h"
#include "ipu/support/Printable.h"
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
  /// What sets it apart from a larger group that looks the same.
  std::string difference = {};
};

class ValueGroups {
public:
  void Add(unsigned tile, unsigned contexts,
           llvm::Expected<Inspector::Value> value);
  /// Joins the groups of different contexts that have the same tiles and value.
  void MergeContexts();
  /// Finds the difference of each group whose text does not show it.
  void FindDifferences(bool whole);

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
  std::string key =
      group.error + '\0' + group.value.text + '\0' + group.value.contents;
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
  if (shape.empty())
    return text;
  // Containers differ in length from tile to tile.
  for (uint64_t extent : llvm::reverse(shape.drop_front())) {
    text.insert(0, llvm::formatv("[{0}]", index % extent));
    index /= extent;
  }
  return llvm::formatv("[{0}]{1}", index, text);
}

/// The first part of \p value that \p usual does not have, such as `[7] = 2`.
static std::string FindDifference(const Inspector::Value &value,
                                  const Inspector::Value &usual) {
  if (value.contents.empty()) {
    if (value.Numbers.size() != usual.Numbers.size())
      return llvm::formatv("{0} numbers", value.Numbers.size());
    for (auto [index, own, other] :
         llvm::enumerate(value.Numbers, usual.Numbers))
      if (own.Bits != other.Bits && !value.Shape.empty())
        return FormatIndex(index, value.Shape) + " = " + own.str();
    return "";
  }
  constexpr size_t most_width = 60;
  llvm::StringRef lines = value.contents;
  size_t at = std::mismatch(lines.begin(), lines.end(), usual.contents.begin(),
                            usual.contents.end())
                  .first -
              lines.begin();
  size_t start = lines.rfind('\n', at) + 1;
  llvm::StringRef line = lines.substr(start).split('\n').first;
  if (line.size() <= most_width)
    return line.ltrim(" =").str();
  // It is a long string.
  return (line.split("= ").first.ltrim() + (line[0] == ' ' ? "..." : "= ...") +
          line.substr(at - start, most_width / 3) + "...")
      .str();
}

void ValueGroups::FindDifferences(bool whole) {
  std::map<std::string, std::vector<ValueGroup *>> alike;
  for (ValueGroup &group : groups)
    if (group.error.empty())
      alike[group.value.ToString(whole)].push_back(&group);
  for (llvm::ArrayRef<ValueGroup *> some : llvm::make_second_range(alike)) {
    ValueGroup *usual = *llvm::max_element(some, [](auto *a, auto *b) {
      return a->tiles.size() < b->tiles.size();
    });
    for (ValueGroup *group : some)
      group->difference = FindDifference(group->value, usual->value);
  }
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
    if (!group.difference.empty())
      object["difference"] = llvm::json::fixUTF8(group.difference);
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
    session.GetReasons().Amend(tile, status);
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
  values.FindDifferences(WantsAll());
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
    if (!group.difference.empty())
      rows.back().back() += " with " + group.difference;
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
