//===-- ValueGroups.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ValueGroups.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

/// LLDB holds a command's output in memory, several times over.
static constexpr size_t g_most_text = 128 << 20;

/// It errs towards yes, as for a `=` in a string.
static bool MayAssign(llvm::StringRef expression) {
  return llvm::Regex(R"(\+\+|--|<<=|>>=|[^=!<>]=[^=])").match(expression);
}

ValueGroups::ValueGroups(Inspector &inspector, const TileExpression &expression,
                         bool whole)
    : m_inspector(inspector), m_expression(expression), m_whole(whole),
      m_may_assign(MayAssign(expression.text)) {}

ValueGroups::Digest ValueGroups::GetDigest(const Inspector::Value &value,
                                           llvm::StringRef error) {
  std::vector<uint64_t> bits(value.Numbers.size());
  for (auto [own, number] : llvm::zip(bits, value.Numbers))
    own = number.Bits;
  auto hash = [](auto items) {
    return llvm::xxh3_128bits({reinterpret_cast<const uint8_t *>(items.data()),
                               items.size() * sizeof(items[0])});
  };
  llvm::XXH128_hash_t parts[] = {
      hash(error),
      hash(llvm::StringRef(value.function)),
      hash(llvm::StringRef(value.text)),
      hash(llvm::StringRef(value.contents)),
      hash(llvm::ArrayRef(bits)),
      hash(value.plain ? value.plain->GetBytes() : std::nullopt)};
  llvm::XXH128_hash_t all = hash(llvm::ArrayRef(parts));
  return {all.low64, all.high64};
}

llvm::Expected<Inspector::Value>
ValueGroups::Evaluate(const ValueGroup::Place &place) {
  return m_inspector.Evaluate(m_expression, place.tile, place.status,
                              place.contexts, /*wants_text=*/true);
}

llvm::Error ValueGroups::Add(const ValueGroup::Place &place, unsigned label) {
  Inspector::Value value;
  std::string error;
  if (llvm::Error failure = Evaluate(place).moveInto(value))
    error = ipu::printable(llvm::toString(std::move(failure)));
  numbers.add(place.tile, value.Numbers);
  if (!value.Shape.empty())
    shape = value.Shape;
  auto [index, is_new] =
      m_indices.try_emplace({GetDigest(value, error), label}, groups.size());
  if (is_new) {
    ValueGroup &group = groups.emplace_back();
    group.contexts = label;
    group.error = error;
    group.function = ipu::printable(value.function);
    group.text = error.empty() ? value.ToString(m_whole) : "";
    bool wants_numbers = m_whole && !value.Numbers.empty();
    if (wants_numbers && value.Shape.empty())
      group.number = value.Numbers.front();
    else if (wants_numbers && value.text.empty())
      group.element_type = value.Numbers.front().Type;
    group.first = place;
    if (m_may_assign)
      group.value = std::move(value);
    m_text_size += group.text.size();
  }
  groups[index->second].tiles.insert(place.tile);
  if (m_text_size > g_most_text)
    return ipu::makeError("the values take more than {0} MiB as text: choose "
                          "fewer tiles with -t, or use 'ipu memory save'",
                          g_most_text >> 20);
  return llvm::Error::success();
}

void ValueGroups::MergeContexts() {
  std::map<std::pair<Digest, std::string>, ValueGroup *> first;
  for (const auto &[key, index] : m_indices) {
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

bool ValueGroups::MixesFunctions() const {
  std::vector<llvm::StringRef> functions;
  for (const ValueGroup &group : groups)
    if (group.error.empty())
      functions.push_back(group.function);
  return !llvm::all_equal(functions);
}

std::string colossus::FormatIndex(size_t index,
                                  llvm::ArrayRef<uint64_t> shape) {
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
  if (value.plain && usual.plain)
    return value.plain->FindDifference(*usual.plain);
  if (value.plain || usual.plain)
    return "another size";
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

llvm::Error ValueGroups::FindDifferences(
    size_t count, llvm::function_ref<llvm::Error(unsigned)> monitor) {
  llvm::StringMap<std::vector<ValueGroup *>> alike;
  for (ValueGroup &group : groups)
    if (group.error.empty())
      alike[group.function + "\n" + group.text].push_back(&group);
  auto recall = [&](ValueGroup &group) {
    return group.value ? std::move(*group.value) : Evaluate(group.first);
  };
  for (llvm::ArrayRef<ValueGroup *> some : llvm::make_second_range(alike)) {
    ValueGroup *largest = *llvm::max_element(some, [](auto *a, auto *b) {
      return a->tiles.size() < b->tiles.size();
    });
    std::optional<Inspector::Value> usual;
    for (ValueGroup *group : some) {
      if (group == largest || group >= groups.data() + count)
        continue;
      if (llvm::Error error = monitor(group->first.tile))
        return error;
      if (!usual)
        if (llvm::Error error = recall(*largest).moveInto(usual))
          return error;
      llvm::Expected<Inspector::Value> own = recall(*group);
      if (!own)
        return own.takeError();
      group->difference = FindDifference(*own, *usual);
    }
  }
  return llvm::Error::success();
}
